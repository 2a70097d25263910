import { groupBy } from '../../../src-shared/collections';
import type { ResourceType } from '../../compiler/builtins';
import type { Value } from '../../values';
import type { AgentCatalog, AgentResource } from '../catalog';
import { cron } from './bundled/cron';
import { mount } from './bundled/mount';
import { nagiosObject } from './bundled/nagios';
import { host, sshAuthorizedKey, sshkey } from './bundled/network';
import { computer, k5login, macauthorization, mcx } from './bundled/retired';
import { zfs, zone, zpool } from './bundled/solaris';
import { augeas, selmodule, yumrepo } from './bundled/system';
import { group, user } from './core/accounts';
import { exec } from './core/exec';
import { file } from './core/file';
import { filebucket, resources, schedule, tidy } from './core/housekeeping';
import { packageType } from './core/package';
import { service } from './core/service';
import { Instance } from './instance';
import { inspectInRuby } from './module-types';
import { applyRules, type TypeRules } from './rules';
import type { AgentView } from './view';

export const RULES: Readonly<Record<string, TypeRules>> = {
  augeas,
  computer,
  cron,
  exec,
  file,
  filebucket,
  group,
  host,
  k5login,
  macauthorization,
  mcx,
  mount,
  package: packageType,
  resources,
  schedule,
  selmodule,
  service,
  ssh_authorized_key: sshAuthorizedKey,
  sshkey,
  tidy,
  user,
  yumrepo,
  zfs,
  zone,
  zpool,
};

const rulesOf = ({ name }: ResourceType): TypeRules =>
  name.startsWith('nagios_') ? nagiosObject : (RULES[name] ?? {});

/** `AgentView.key` of a built-in type, which can be told before anything is inspected. */
export const mungedKey = (
  type: ResourceType,
  resource: AgentResource,
  catalog: AgentCatalog,
): Value[] | undefined =>
  type.code ? undefined : rulesOf(type).mungedKey?.(new Instance(type, resource, catalog));

/** A view of each resource that has a native type. All of them are in `catalog`. */
export function inspect<Resource extends AgentResource>(
  resources: readonly Resource[],
  typeOf: (resource: Resource) => ResourceType | undefined,
  catalog: AgentCatalog,
): Map<Resource, AgentView> {
  const views = new Map<Resource, AgentView>();
  const fromModules = [];
  for (const resource of resources) {
    const type = typeOf(resource);
    if (type?.code) fromModules.push({ resource, code: type.code });
    else if (type) views.set(resource, applyRules(rulesOf(type), new Instance(type, resource, catalog)));
  }
  for (const [interpreter, batch] of groupBy(fromModules, ({ code }) => code.interpreter)) {
    for (const [resource, view] of inspectInRuby(interpreter, batch, catalog)) views.set(resource, view);
  }
  return views;
}
