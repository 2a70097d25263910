/** Made-up but consistent facts for a small virtual machine of each platform. */
import type { Json, PuppetVersion } from '../../../src-shared/catalog';
import type { FactsPreset } from '../../../src-shared/discovery';
import type { JsonObject } from '../../../src-shared/settings';
import { DIALECTS } from '../../compiler/settings';
import { hardwareFacts, networkFacts, type FactGroup } from './machine-facts';
import type { MachineHints } from './machine-hints';
import { majorOf, PLATFORMS, type Platform } from './platforms';

export const PRESETS: readonly FactsPreset[] = PLATFORMS.map(({ id, title }) => ({ id, title }));

export const isPreset = (name: string): boolean => PLATFORMS.some(({ id }) => id === name);

/** Puppet 3 gets the flat facts alone, and Puppet 8 the structured ones alone. */
export function presetFacts(
  id: string,
  certname: string,
  puppet: PuppetVersion,
  hints: MachineHints = {},
): JsonObject {
  const platform = PLATFORMS.find((each) => each.id === id);
  if (!platform) throw new Error(`No preset ${id}`);
  const entriesOf = (...groups: FactGroup[]): [string, Json][] =>
    groups
      .flatMap(({ always, structured, legacy }) => [
        always,
        puppet !== '3' && structured,
        DIALECTS[puppet].legacyFacts && legacy,
      ])
      .flatMap((facts) => Object.entries(facts || {}));
  // Every agent reports these, so code that sets one of their names must fail here too.
  const certain = entriesOf(systemFacts(platform), networkFacts(certname, hints.network));
  const likely = entriesOf(agentFacts(platform, puppet), hardwareFacts(), moduleFacts(platform));
  const entries = [...certain, ...likely.filter(([name]) => !hints.setsVariable?.(name))];
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

const isLinux = ({ family }: Platform): boolean => family === 'Debian' || family === 'RedHat';

function releaseOf(platform: Platform): { full: string; major: string; minor?: string } {
  const full = platform.family === 'Darwin' ? platform.kernel : platform.release;
  const major = majorOf({ name: platform.name, release: full });
  const minor = full === major ? undefined : full.split('.')[1];
  return { full, major, ...(minor !== undefined && { minor }) };
}

function systemFacts(platform: Platform): FactGroup {
  const { name, family, kernel } = platform;
  const release = releaseOf(platform);
  const architecture = { Debian: 'amd64', RedHat: 'x86_64', Darwin: 'x86_64', windows: 'x64' }[family];
  const kernelversion = kernel.replace(/[-+].*/, '');
  const particular = isLinux(platform)
    ? linuxFacts(platform)
    : family === 'Darwin'
      ? macFacts(platform)
      : windowsFacts(platform);
  return {
    always: {
      kernel: isLinux(platform) ? 'Linux' : family,
      kernelrelease: kernel,
      kernelversion,
      kernelmajversion: kernelversion.replace(/\.\d+$/, ''),
      timezone: 'UTC',
      ...particular.always,
    },
    structured: { os: { name, family, release, architecture, hardware: 'x86_64', ...particular.structured } },
    legacy: {
      architecture,
      hardwaremodel: 'x86_64',
      operatingsystem: name,
      operatingsystemmajrelease: release.major,
      operatingsystemrelease: release.full,
      osfamily: family,
      ...particular.legacy,
    },
  };
}

const UNIX_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** In these three, `structured` goes inside `os`. */
function linuxFacts(platform: Platform): FactGroup {
  const { name, family, codename } = platform;
  const release = releaseOf(platform);
  const id = name === 'RedHat' ? 'RedHatEnterprise' : name;
  const description = `${name} ${release.full} (${codename})`;
  const enabled = family === 'RedHat';
  const mode: JsonObject = enabled
    ? { enforced: true, current_mode: 'enforcing', config_mode: 'enforcing', config_policy: 'targeted' }
    : {};
  return {
    always: { path: UNIX_PATH, filesystems: 'ext3,ext4,xfs' },
    structured: { distro: { id, codename, description, release }, selinux: { enabled, ...mode } },
    legacy: {
      lsbdistid: id,
      lsbdistcodename: codename,
      lsbdistdescription: description,
      lsbdistrelease: release.full,
      lsbmajdistrelease: release.major,
      selinux: enabled,
      ...Object.fromEntries(Object.entries(mode).map(([key, value]) => [`selinux_${key}`, value])),
    },
  };
}

function macFacts({ release }: Platform): FactGroup {
  const product = release.startsWith('10.') ? 'Mac OS X' : 'macOS';
  const major = /^(10\.)?\d+/.exec(release)?.[0] ?? release;
  const minor = release.slice(major.length + 1).replace(/\..*/, '');
  return {
    always: { path: UNIX_PATH },
    structured: { macosx: { product, version: { full: release, major, minor } } },
    legacy: {
      macosx_productname: product,
      macosx_productversion: release,
      macosx_productversion_major: major,
      macosx_productversion_minor: minor,
    },
  };
}

function windowsFacts({ codename }: Platform): FactGroup {
  const system32 = 'C:\\Windows\\system32';
  return {
    always: { path: `${system32};C:\\Windows;${system32}\\WindowsPowerShell\\v1.0` },
    structured: {
      windows: {
        system32,
        product_name: codename,
        edition_id: 'ServerStandard',
        installation_type: 'Server',
      },
    },
    legacy: { system32, windows_product_name: codename, windows_installation_type: 'Server' },
  };
}

const FACTER: Readonly<Record<PuppetVersion, string>> = {
  3: '2.4.6',
  4: '3.6.10',
  5: '3.11.14',
  6: '3.14.24',
  7: '4.3.0',
  8: '4.10.0',
  9: '6.0.0',
};

function agentFacts({ family }: Platform, puppet: PuppetVersion): FactGroup {
  const { version, ruby } = DIALECTS[puppet];
  const isWindows = family === 'windows';
  const user = isWindows ? 'NT AUTHORITY\\SYSTEM' : 'root';
  const platform = isWindows ? 'x64-mingw32' : family === 'Darwin' ? 'x86_64-darwin' : 'x86_64-linux';
  const sitedir = `/opt/puppetlabs/puppet/lib/ruby/site_ruby/${ruby.replace(/\d+$/, '0')}`;
  return {
    always: { puppetversion: version, facterversion: FACTER[puppet] },
    structured: {
      aio_agent_version: version,
      augeas: { version: '1.13.0' },
      fips_enabled: false,
      identity: { user, privileged: true, ...(!isWindows && { uid: 0, gid: 0, group: 'root' }) },
      ruby: { version: ruby, platform, sitedir },
    },
    legacy: {
      id: user,
      gid: 'root',
      augeasversion: '1.13.0',
      rubyversion: ruby,
      rubyplatform: platform,
      rubysitedir: sitedir,
    },
  };
}

/** What stdlib, systemd, concat, firewall and their kin add on an agent, and fail without. */
function moduleFacts(platform: Platform): FactGroup {
  const { family, name, systemd, year } = platform;
  const vardir =
    family === 'windows' ? 'C:/ProgramData/PuppetLabs/puppet/cache' : '/opt/puppetlabs/puppet/cache';
  const init = {
    Debian: name === 'Ubuntu' ? 'upstart' : 'debian',
    RedHat: 'redhat',
    Darwin: 'launchd',
    windows: 'windows',
  };
  const packages = {
    Debian: 'apt',
    RedHat: year >= 2019 ? 'dnf' : 'yum',
    Darwin: 'pkgdmg',
    windows: 'windows',
  };
  const linux: JsonObject = {
    systemd: systemd !== undefined,
    ...(systemd !== undefined && {
      systemd_version: systemd,
      systemd_internal_services: { 'systemd-journald.service': 'static' },
    }),
    iptables_version: year >= 2019 ? '1.8.7' : '1.4.21',
    ip6tables_version: year >= 2019 ? '1.8.7' : '1.4.21',
    sudoversion: year >= 2021 ? '1.9.5' : '1.8.23',
    staging_http_get: 'curl',
  };
  return {
    always: {
      is_pe: false,
      puppet_vardir: vardir,
      puppet_server: 'puppet',
      concat_basedir: `${vardir}/concat`,
      package_provider: packages[family],
      service_provider: systemd === undefined ? init[family] : 'systemd',
      ...(family !== 'windows' && { root_home: family === 'Darwin' ? '/var/root' : '/root' }),
      ...(isLinux(platform) && linux),
    },
  };
}
