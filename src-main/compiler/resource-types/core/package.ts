import type { PuppetVersion } from '../../../../src-shared/catalog';
import { notEmpty } from '../checks';
import { choice, flag, provider, since, type TypeSpec, yesOrNo } from '../declare';
import type { Instance } from '../instance';
import { isAbsolutePath } from '../paths';
import type { AgentError } from '../resource-type';

const PROVIDERS =
  'aix appdmg apple apt aptitude aptrpm blastwave dnf dnfmodule dpkg fink freebsd gem hpux macports msi nim ' +
  'openbsd opkg pacman pip pip2 pip3 pkg pkgdmg pkgin pkgng pkgutil portage ports portupgrade puppet_gem ' +
  'puppetserver_gem rpm rug sun sunfreeware tdnf up2date urpmi windows xbps yum zypper';

/** Only families with a single answer. */
const USUAL_PROVIDERS: Readonly<Record<string, string>> = {
  debian: 'apt',
  suse: 'zypper',
  archlinux: 'pacman',
  windows: 'windows',
};

const providerOf = (resource: Instance): string =>
  resource.text('provider') ?? USUAL_PROVIDERS[resource.catalog.osFamily] ?? 'default';

function* validate(resource: Instance, puppet: PuppetVersion): Iterable<AgentError> {
  const name = resource.get('name');
  if (puppet !== '3' && name !== undefined && typeof name !== 'string') {
    yield {
      message: 'name must be one string; for several packages, give an array of titles',
      attribute: 'name',
    };
  }
}

export const packageType = (puppet: PuppetVersion): TypeSpec => ({
  name: 'package',
  doc: 'A software package, installed by one of the package managers.',
  key: puppet === '3' ? ['name'] : ['name', 'provider', 'command'],
  refreshable: (resource) => String(resource.get('reinstall_on_refresh')) === 'true',
  attributes: {
    name: 'The name that the package manager knows. By default, the title.',
    ensure: {
      doc: 'The state that the package should be in, or its version.',
      values: ['installed', 'present', 'latest', 'absent', 'purged', 'disabled'],
      check: notEmpty,
    },
    provider: provider(PROVIDERS),
    command: since('7', "The package manager's program, where there are several, as with gem or pip."),
    source: 'The file or URL to install from.',
    install_options: 'Further arguments for installing.',
    uninstall_options: 'Further arguments for removing.',
    package_settings: 'Build options, whose form depends on the provider.',
    responsefile: "A file of answers to the installer's questions.",
    adminfile: 'A file of installation defaults. Solaris only.',
    configfiles: choice('What an upgrade does with changed configuration files.', 'keep', 'replace'),
    allow_virtual: yesOrNo('Accept the name of a virtual package.'),
    allowcdrom: flag('Let apt use sources on a disc.'),
    flavor: 'The variant to install, on OpenBSD and with DNF modules.',
    mark: since('7', choice('Whether the package is held at its version.', 'hold', 'none')),
    enable_only: since('7', yesOrNo('Enable a DNF module without installing it.')),
    install_only: since('7', yesOrNo('Install new versions beside old ones, as for kernels.')),
    reinstall_on_refresh: since('7', flag('Install the package again when it is refreshed.')),
    category: 'Reported by the package manager.',
    description: 'Reported by the package manager.',
    instance: 'Reported by the package manager.',
    platform: 'Reported by the package manager.',
    root: 'Reported by the package manager.',
    status: 'Reported by the package manager.',
    vendor: 'Reported by the package manager.',
  },
  // The agent fills in the provider, so a reference can no longer find a package by its name alone.
  mungedKey:
    puppet === '3'
      ? undefined
      : (resource) => [resource.get('command') ?? null, resource.get('name') ?? null, providerOf(resource)],
  validate: (resource) => validate(resource, puppet),
  automatic: (resource) => [
    ...resource.requires('file', 'responsefile', "it is the package's response file"),
    ...resource.requires('file', 'adminfile', "it is the package's admin file"),
    ...resource
      .requires('file', 'source', 'the package is installed from it')
      .filter(({ name }) => isAbsolutePath(name, resource.onWindows)),
  ],
});
