import type { PuppetVersion } from '../../../src-shared/catalog';
import { oncePerKey } from '../../../src-shared/once';
import { cron } from './bundled/cron';
import { mount } from './bundled/mount';
import { nagiosTypes } from './bundled/nagios';
import { host, sshAuthorizedKey, sshkey } from './bundled/network';
import { retiredTypes } from './bundled/retired';
import { zfs, zone, zpool } from './bundled/solaris';
import { augeas, scheduledTask, selboolean, selmodule, yumrepo } from './bundled/system';
import { group, user } from './core/accounts';
import { exec } from './core/exec';
import { file } from './core/file';
import { filebucket, notify, resources, schedule, stage, tidy } from './core/housekeeping';
import { packageType } from './core/package';
import { service } from './core/service';
import { declareType, type TypeSpec } from './declare';
import { METAPARAMETERS } from './metaparameters';
import type { ResourceType } from './resource-type';

export {
  isRelationshipParameter,
  METAPARAMETERS,
  RELATIONSHIP_PARAMETERS,
  type RelationshipKind,
} from './metaparameters';
export type * from './resource-type';
export { trimSlashes } from './titles';
export type * from './type-code';

export interface TypeSettings {
  readonly puppet: PuppetVersion;
  /** Know the types that ship with the agent package since Puppet 6. */
  readonly bundled: boolean;
}

type Release = (puppet: PuppetVersion) => TypeSpec;

const CORE: readonly Release[] = [
  exec,
  file,
  filebucket,
  group,
  notify,
  packageType,
  resources,
  schedule,
  service,
  stage,
  tidy,
  user,
];

/** Part of the core up to Puppet 5, and since then modules in the agent package. */
const BUNDLED: readonly Release[] = [
  augeas,
  cron,
  host,
  mount,
  scheduledTask,
  selboolean,
  selmodule,
  sshAuthorizedKey,
  sshkey,
  yumrepo,
  zfs,
  zone,
  zpool,
];

function declareAll({ puppet, bundled }: TypeSettings): ResourceType[] {
  const specsOf = (releases: readonly Release[]): TypeSpec[] => releases.map((release) => release(puppet));
  const legacy = puppet < '6';
  const core = legacy
    ? [...specsOf([...CORE, ...BUNDLED]), ...retiredTypes(), ...nagiosTypes()]
    : specsOf(CORE);
  const shipped = bundled && !legacy ? specsOf(BUNDLED.filter((type) => type !== zone || puppet < '9')) : [];
  return [
    ...core.map((spec) => declareType(spec, 'core', puppet)),
    ...shipped.map((spec) => declareType(spec, 'bundled', puppet)),
  ];
}

const tablesOf = oncePerKey((puppet: TypeSettings['puppet']) =>
  oncePerKey((bundled: boolean) => new Map(declareAll({ puppet, bundled }).map((type) => [type.name, type]))),
);

/** Every type known without a module, by its name in lower case. */
export const coreTypes = ({ puppet, bundled }: TypeSettings): ReadonlyMap<string, ResourceType> =>
  tablesOf(puppet)(bundled);

/** If the answer's `origin` is `bundled`, a module's type of that name takes precedence. */
export function coreType(name: string, settings: TypeSettings): ResourceType | undefined {
  return coreTypes(settings).get(name.toLowerCase());
}

export const acceptsAttribute = (type: ResourceType, name: string): boolean =>
  name === 'name' || type.attributes.has(name) || METAPARAMETERS.has(name);
