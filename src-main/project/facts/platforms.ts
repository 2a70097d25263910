/** An operating system release, in just enough detail to derive its facts. */
export interface Platform {
  readonly id: string;
  readonly title: string;
  readonly name: string;
  readonly family: 'Debian' | 'RedHat' | 'Darwin' | 'windows';
  readonly release: string;
  readonly codename: string;
  readonly kernel: string;
  /** Undefined before systemd. */
  readonly systemd?: string;
  readonly year: number;
}

type Release = [release: string, codename: string, kernel: string, year: number, systemd?: string];

function releases(name: string, family: Platform['family'], rows: Release[], title = name): Platform[] {
  return rows.map(([release, codename, kernel, year, systemd]) => {
    const major = majorOf({ name, release });
    const id = `${title}-${major}`.toLowerCase().replaceAll(' ', '');
    return { id, title: `${title} ${major}`, name, family, release, codename, kernel, year, systemd };
  });
}

export const majorOf = ({ name, release }: Pick<Platform, 'name' | 'release'>): string =>
  name === 'Ubuntu' ? release : release.replace(/\..*/, '');

const EL9: Release = ['9.4', 'Plow', '5.14.0-427.13.1.el9_4.x86_64', 2022, '252'];
const EL8: Release = ['8.10', 'Ootpa', '4.18.0-553.el8_10.x86_64', 2019, '239'];
const EL7: Release = ['7.9', 'Maipo', '3.10.0-1160.el7.x86_64', 2014, '219'];
const EL6: Release = ['6.10', 'Santiago', '2.6.32-754.el6.x86_64', 2010];
const EL5: Release = ['5.11', 'Tikanga', '2.6.18-398.el5', 2007];

const rebuilt = ([release, , ...rest]: Release, codename: string): Release => [release, codename, ...rest];

/** Newest first within each name. */
export const PLATFORMS: readonly Platform[] = [
  ...releases('Debian', 'Debian', [
    ['13.1', 'trixie', '6.12.43+deb13-amd64', 2025, '257'],
    ['12.7', 'bookworm', '6.1.0-25-amd64', 2023, '252'],
    ['11.11', 'bullseye', '5.10.0-32-amd64', 2021, '247'],
    ['10.13', 'buster', '4.19.0-27-amd64', 2019, '241'],
    ['9.13', 'stretch', '4.9.0-19-amd64', 2017, '232'],
    ['8.11', 'jessie', '3.16.0-11-amd64', 2015, '215'],
    ['7.11', 'wheezy', '3.2.0-6-amd64', 2013],
    ['6.0.10', 'squeeze', '2.6.32-5-amd64', 2011],
  ]),
  ...releases('Ubuntu', 'Debian', [
    ['24.04', 'noble', '6.8.0-45-generic', 2024, '255'],
    ['22.04', 'jammy', '5.15.0-122-generic', 2022, '249'],
    ['20.04', 'focal', '5.4.0-196-generic', 2020, '245'],
    ['18.04', 'bionic', '4.15.0-213-generic', 2018, '237'],
    ['16.04', 'xenial', '4.4.0-210-generic', 2016, '229'],
    ['14.04', 'trusty', '3.13.0-170-generic', 2014],
    ['12.04', 'precise', '3.2.0-126-generic', 2012],
    ['10.04', 'lucid', '2.6.32-74-server', 2010],
  ]),
  ...releases('RedHat', 'RedHat', [EL9, EL8, EL7, EL6]),
  ...releases('Rocky', 'RedHat', [rebuilt(EL9, 'Blue Onyx'), rebuilt(EL8, 'Green Obsidian')]),
  ...releases('AlmaLinux', 'RedHat', [rebuilt(EL9, 'Seafoam Ocelot'), rebuilt(EL8, 'Cerulean Leopard')]),
  ...releases('CentOS', 'RedHat', [rebuilt(EL7, 'Core'), rebuilt(EL6, 'Final'), rebuilt(EL5, 'Final')]),
  ...releases(
    'Darwin',
    'Darwin',
    [
      ['14.6.1', 'Sonoma', '23.6.0', 2023],
      ['10.9.5', 'Mavericks', '13.4.0', 2013],
    ],
    'macOS',
  ),
  ...releases(
    'windows',
    'windows',
    [
      ['2022', 'Windows Server 2022 Standard', '10.0.20348', 2021],
      ['2019', 'Windows Server 2019 Standard', '10.0.17763', 2018],
      ['2012 R2', 'Windows Server 2012 R2 Standard', '6.3.9600', 2013],
    ],
    'Windows',
  ),
];
