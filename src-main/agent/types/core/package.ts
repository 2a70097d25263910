import { notEmpty, yesOrNo } from '../checks';
import { isAbsolutePath } from '../file-paths';
import type { Instance } from '../instance';
import type { TypeRules } from '../rules';
import type { AgentError } from '../view';

/** Only families with a single answer. */
const USUAL_PROVIDERS: Readonly<Record<string, string>> = {
  debian: 'apt',
  suse: 'zypper',
  archlinux: 'pacman',
  windows: 'windows',
};

const providerOf = (resource: Instance): string =>
  resource.text('provider') ?? USUAL_PROVIDERS[resource.catalog.osFamily] ?? 'default';

const GEMS_AND_PIP = ['gem', 'puppet_gem', 'puppetserver_gem', 'pip', 'pip2', 'pip3'];
const INSTALLERS = ['appdmg', 'apple', 'pkgdmg'];

/** The providers of Puppet's own that cannot reach each state. */
const UNABLE: Readonly<Record<string, readonly string[]>> = {
  purged: [...GEMS_AND_PIP, ...INSTALLERS, 'rpm', 'windows', 'zypper'],
  latest: [...INSTALLERS, 'windows'],
  disabled: [...GEMS_AND_PIP, 'apt', 'dnf', 'dpkg', 'rpm', 'windows', 'yum', 'zypper'],
  version: [...INSTALLERS, 'dpkg', 'pacman'],
};

function* unreachableStates(resource: Instance): Iterable<AgentError> {
  const [provider, ensure] = [providerOf(resource), resource.text('ensure')];
  if (ensure === undefined || ensure === 'held') return;
  const state = resource.wordsOf('ensure').includes(ensure) ? ensure : 'version';
  if (UNABLE[state]?.includes(provider) && resource.catalog.hasModuleProvider('package', provider) !== true) {
    const wanted = state === 'version' ? 'a version' : `ensure => ${state}`;
    yield { message: `the provider ${provider} does not support ${wanted}`, attribute: 'ensure' };
  }
  if (resource.has('mark') && ['absent', 'purged'].includes(ensure) && ['apt', 'dpkg'].includes(provider))
    yield { message: `mark cannot go with ensure => ${ensure}`, attribute: 'mark' };
}

function* validate(resource: Instance): Iterable<AgentError> {
  // A provider that is deferred is not known yet.
  if (!resource.has('provider') || resource.text('provider')) yield* unreachableStates(resource);
  const name = resource.get('name');
  if (resource.puppet !== '3' && name !== undefined && typeof name !== 'string') {
    yield {
      message: 'name must be one string; for several packages, give an array of titles',
      attribute: 'name',
    };
  }
}

export const packageType: TypeRules = {
  checks: {
    ensure: notEmpty,
    allow_virtual: yesOrNo,
    enable_only: yesOrNo,
    install_only: yesOrNo,
  },
  refreshable: (resource) => String(resource.get('reinstall_on_refresh')) === 'true',
  // The agent fills in the provider, so a reference can no longer find a package by its name alone.
  mungedKey(resource) {
    if (resource.puppet === '3') return undefined;
    const key = [resource.get('name') ?? null, providerOf(resource)];
    return resource.puppet === '4' ? key : [resource.get('command') ?? null, ...key];
  },
  validate,
  automatic: (resource) => [
    ...resource.requires('file', 'responsefile', "it is the package's response file"),
    ...resource.requires('file', 'adminfile', "it is the package's admin file"),
    ...resource
      .requires('file', 'source', 'the package is installed from it')
      .filter(({ name }) => isAbsolutePath(name, resource.onWindows)),
  ],
};
