import type { PuppetVersion } from '../../../src-shared/catalog';
import { oncePerKey } from '../../../src-shared/once';
import { CATALOG_FUNCTIONS } from '../catalog-functions';
import type { Dialect } from '../dialects/dialect';
import { extlookup } from '../lookup/extlookup';
import { LOOKUP_FUNCTIONS } from '../lookup/functions';
import { HIERA_FUNCTIONS } from '../lookup/hiera-functions';
import { ANNOTATE } from './annotate';
import { COLLECTION_FUNCTIONS } from './collections';
import { COMPARE, minAndMax, VERSIONCMP } from './comparing';
import { CONTROL_FUNCTIONS } from './control';
import type { Builtin } from './declare';
import { digestFunction, FQDN_RAND, PUPPET_3_FQDN_RAND, PUPPET_6_FQDN_RAND } from './digests';
import { FORMATTING_FUNCTIONS } from './formatting';
import { ITERATION_FUNCTIONS } from './iteration';
import { MESSAGE_FUNCTIONS } from './messages';
import { NAVIGATION_FUNCTIONS } from './navigation';
import { NUMBER_FUNCTIONS } from './numbers';
import { asInPuppet4, asInPuppet5 } from './older';
import { MATCH, REGSUBST, REGSUBST_WITH_SENSITIVE, SPLIT, SPLIT_WITH_SENSITIVE } from './patterns';
import { STRING_FUNCTIONS } from './strings';
import { TREE_EACH } from './tree-each';
import { TYPE_FUNCTIONS } from './types';

const everywhere = (): Builtin[] => [
  ...CATALOG_FUNCTIONS,
  ...HIERA_FUNCTIONS,
  ...MESSAGE_FUNCTIONS,
  ...FORMATTING_FUNCTIONS,
  ...[REGSUBST, SPLIT, VERSIONCMP, digestFunction('md5'), digestFunction('sha1')],
];

const puppet7 = (): Builtin[] => [
  ...everywhere(),
  ...LOOKUP_FUNCTIONS,
  ...ITERATION_FUNCTIONS,
  ...COLLECTION_FUNCTIONS,
  ...NAVIGATION_FUNCTIONS,
  ...STRING_FUNCTIONS,
  ...NUMBER_FUNCTIONS,
  ...CONTROL_FUNCTIONS,
  ...TYPE_FUNCTIONS,
  ...minAndMax([]),
  ...[
    ANNOTATE,
    TREE_EACH,
    MATCH,
    COMPARE,
    FQDN_RAND,
    digestFunction('sha256'),
    digestFunction('digest', 'sha256'),
  ],
];

const puppet8 = (): Builtin[] => [
  ...puppet7(),
  SPLIT_WITH_SENSITIVE,
  ...minAndMax(['SemVer', 'Timespan', 'Timestamp']),
];

const puppet6 = (): Builtin[] => [...puppet7(), PUPPET_6_FQDN_RAND, digestFunction('digest', 'md5')];

const LATER_THAN_3 = ['epp', 'inline_epp', 'binary_file', 'find_file', 'find_template', 'module_directory'];
const STATEMENTS_IN_3 = [
  'include',
  'contain',
  'require',
  'realize',
  'create_resources',
  'tag',
  'hiera_include',
  'search',
];

function puppet3(): Builtin[] {
  const statements = [...STATEMENTS_IN_3, ...MESSAGE_FUNCTIONS.map(({ name }) => name)];
  return [...everywhere(), extlookup, PUPPET_3_FQDN_RAND, digestFunction('digest', 'md5')]
    .filter(({ name }) => !LATER_THAN_3.includes(name))
    .map((declared) => ({ ...declared, returnsValue: !statements.includes(declared.name) }));
}

/** A later function replaces an earlier one of the same name. */
const LIBRARIES: Readonly<Record<PuppetVersion, () => Builtin[]>> = {
  3: puppet3,
  4: () => asInPuppet4(asInPuppet5(puppet6())),
  5: () => asInPuppet5(puppet6()),
  6: puppet6,
  7: puppet7,
  8: puppet8,
  9: () => [...puppet8(), REGSUBST_WITH_SENSITIVE],
};

const tableOf = oncePerKey(
  (puppet: PuppetVersion) => new Map(LIBRARIES[puppet]().map((declared) => [declared.name, declared])),
);

/** Every built-in function of a dialect, by name. */
export const builtinsOf = ({ puppet }: Pick<Dialect, 'puppet'>): ReadonlyMap<string, Builtin> =>
  tableOf(puppet);

export const findBuiltin = (name: string, dialect: Pick<Dialect, 'puppet'>): Builtin | undefined =>
  builtinsOf(dialect).get(name);

export const builtinNames = (dialect: Dialect): string[] => [...builtinsOf(dialect).keys()];
