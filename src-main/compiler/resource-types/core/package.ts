import type { PuppetVersion } from '../../../../src-shared/catalog';
import { choice, flag, provider, since, type TypeSpec } from '../declare';

const PROVIDERS =
  'aix appdmg apple apt aptitude aptrpm blastwave dnf dnfmodule dpkg fink freebsd gem hpux macports msi nim ' +
  'openbsd opkg pacman pip pip2 pip3 pkg pkgdmg pkgin pkgng pkgutil portage ports portupgrade puppet_gem ' +
  'puppetserver_gem rpm rug sun sunfreeware tdnf up2date urpmi windows xbps yum zypper';

const packageKey = (puppet: PuppetVersion): string[] =>
  puppet === '3' ? ['name'] : puppet === '4' ? ['name', 'provider'] : ['name', 'provider', 'command'];

export const packageType = (puppet: PuppetVersion): TypeSpec => ({
  name: 'package',
  doc: 'A software package, installed by one of the package managers.',
  key: packageKey(puppet),
  attributes: {
    name: 'The name that the package manager knows. By default, the title.',
    ensure: {
      doc: 'The state that the package should be in, or its version.',
      values: [
        'installed',
        'present',
        'latest',
        'absent',
        'purged',
        'disabled',
        ...(puppet < '7' ? ['held'] : []),
      ],
    },
    provider: provider(PROVIDERS),
    command: since('5', "The package manager's program, where there are several, as with gem or pip."),
    source: 'The file or URL to install from.',
    install_options: 'Further arguments for installing.',
    uninstall_options: 'Further arguments for removing.',
    package_settings: 'Build options, whose form depends on the provider.',
    responsefile: "A file of answers to the installer's questions.",
    adminfile: 'A file of installation defaults. Solaris only.',
    configfiles: choice('What an upgrade does with changed configuration files.', 'keep', 'replace'),
    allow_virtual: flag('Accept the name of a virtual package.'),
    allowcdrom: flag('Let apt use sources on a disc.'),
    flavor: 'The variant to install, on OpenBSD and with DNF modules.',
    mark: since('5', choice('Whether the package is held at its version.', 'hold', 'none')),
    enable_only: since('5', flag('Enable a DNF module without installing it.')),
    install_only: since('5', flag('Install new versions beside old ones, as for kernels.')),
    reinstall_on_refresh: since('4', flag('Install the package again when it is refreshed.')),
    category: 'Reported by the package manager.',
    description: 'Reported by the package manager.',
    instance: 'Reported by the package manager.',
    platform: 'Reported by the package manager.',
    root: 'Reported by the package manager.',
    status: 'Reported by the package manager.',
    vendor: 'Reported by the package manager.',
  },
});
