import type { Attribute } from './resource-type';

export type RelationshipKind = 'require' | 'subscribe' | 'before' | 'notify';

export const RELATIONSHIP_PARAMETERS: readonly RelationshipKind[] = [
  'require',
  'subscribe',
  'before',
  'notify',
];

export const isRelationshipParameter = (name: string): name is RelationshipKind =>
  (RELATIONSHIP_PARAMETERS as readonly string[]).includes(name);

const LOG_LEVELS = ['debug', 'info', 'notice', 'warning', 'err', 'alert', 'emerg', 'crit', 'verbose'];

const ALL: readonly Attribute[] = [
  { name: 'noop', doc: 'Report what would change, and change nothing.', values: ['true', 'false'] },
  { name: 'schedule', doc: 'The schedule that limits when this resource may be applied.' },
  { name: 'audit', doc: 'Attributes whose changes are reported from run to run.' },
  { name: 'loglevel', doc: "The level at which this resource's changes are logged.", values: LOG_LEVELS },
  { name: 'alias', doc: 'Further names by which relationships may refer to this resource.' },
  { name: 'tag', doc: 'Tags to add, for collectors and for `--tags`.' },
  { name: 'require', doc: 'Resources to apply before this one.' },
  { name: 'subscribe', doc: 'Resources to apply before this one, which is refreshed if they change.' },
  { name: 'before', doc: 'Resources to apply after this one.' },
  { name: 'notify', doc: 'Resources to apply after this one, and to refresh if it changes.' },
  { name: 'stage', doc: 'The run stage that a class belongs to.' },
];

/** The attributes that every resource takes, whatever its type. */
export const METAPARAMETERS: ReadonlyMap<string, Attribute> = new Map(ALL.map((each) => [each.name, each]));
