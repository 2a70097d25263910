/**
 * So much code hangs on a few of stdlib's functions that, without them, a codebase whose modules are not installed has
 * almost no catalog. These do what all versions agree on. They run only where stdlib is missing, and mark the node.
 */
import { once } from '../../../src-shared/once';
import {
  ClassType,
  distinct,
  flatten,
  identityOf,
  isArray,
  isHash,
  PuppetError,
  PuppetHash,
  ResourceType,
  rubyToS,
  selectOverload,
  type Value,
} from '../../values';
import { referenceText } from '../catalog/references';
import type { CallContext, PuppetFunction } from '../context';
import { ModuleSkip } from '../evaluation/problems';
import { findBuiltin } from '.';
import { builtin, contextual, overload, type Builtin, type Overload } from './declare';

type List = readonly Value[];

const NOTHING = new PuppetHash();
const isGiven = (value: Value): boolean => value !== null && value !== '';
const listed = (value: Value): List => (isArray(value) ? value : [value]);

function among(values: List): (value: Value) => boolean {
  const identities = new Set(values.map(identityOf));
  return (value) => identities.has(identityOf(value));
}

function without(values: List, unwanted: List): Value[] {
  const isUnwanted = among(unwanted);
  return values.filter((value) => !isUnwanted(value));
}

const merged = (...hashes: List): PuppetHash =>
  new PuppetHash(hashes.filter(isHash).flatMap((hash) => hash.entries()));

function deeplyMerged(one: PuppetHash, other: PuppetHash): PuppetHash {
  const result = new PuppetHash(one);
  for (const [key, value] of other) {
    const old = one.get(key) ?? null;
    result.set(key, isHash(old) && isHash(value) ? deeplyMerged(old, value) : value);
  }
  return result;
}

function pick(...values: List): Value {
  const found = values.find(isGiven);
  if (found !== undefined) return found;
  throw new PuppetError('bad-arguments', "'pick' was given no value that is neither undef nor empty.");
}

/** Versions differ on what counts as the same attributes, so a resource that is there already is left alone. */
function ensureResource(call: CallContext, type: string, titles: Value, attributes = NOTHING): null {
  for (const title of flatten([titles]).map(rubyToS)) {
    const reference = type.toLowerCase() === 'class' ? new ClassType(title) : new ResourceType(type, title);
    if (!call.catalog.isDeclared(referenceText(reference)))
      call.call('create_resources', [type, new PuppetHash([[title, attributes]])]);
  }
  return null;
}

function ensureResources(call: CallContext, type: string, resources: PuppetHash, defaults = NOTHING): null {
  for (const [title, own] of resources) ensureResource(call, type, title, merged(defaults, own));
  return null;
}

function ensurePackages(call: CallContext, packages: Value, given = NOTHING): null {
  const defaults = merged(PuppetHash.of({ ensure: 'installed' }), given);
  return isHash(packages)
    ? ensureResources(call, 'package', packages, defaults)
    : ensureResource(call, 'package', packages, defaults);
}

const affixing = (affix: (text: string, added: string) => string): Overload[] => [
  overload('(Array $values, Optional[String] $added?)', (values: List, added?: string | null) =>
    values.map((value) => affix(rubyToS(value), added ?? '')),
  ),
];

const testing = (test: (value: Value) => boolean): Overload[] => [overload('(Any $value)', test)];

const standIns = (): Readonly<Record<string, Overload[]>> => ({
  any2array: [
    overload('(Variant[Array, String[1], Numeric, Boolean] $value)', listed),
    overload('(Hash $hash)', (hash: PuppetHash) => hash.entries().flat()),
  ],
  basename: [
    overload(String.raw`(Pattern[/[^\/]\z/] $path)`, (path: string) => path.slice(path.lastIndexOf('/') + 1)),
  ],
  bool2str: [
    overload('(Boolean $value)', (value: boolean) => String(value)),
    overload('(Boolean $value, String $yes, String $no)', (value: boolean, yes: string, no: string) =>
      value ? yes : no,
    ),
  ],
  concat: [overload('(Array $first, Any *$more)', (...lists: List) => lists.flatMap(listed))],
  deep_merge: [
    overload('(Hash $first, Hash *$more)', (...hashes: PuppetHash[]) => hashes.reduce(deeplyMerged)),
  ],
  delete: [
    overload('(Array $values, Scalar $unwanted)', (values: List, one: Value) => without(values, [one])),
    overload('(Array $values, Array $unwanted)', without),
    overload(
      '(Hash $hash, Variant[Scalar, Array] $keys)',
      (hash: PuppetHash, keys: Value) =>
        new PuppetHash(without(hash.keys(), listed(keys)).map((key) => [key, hash.get(key) ?? null])),
    ),
  ],
  delete_undef_values: [
    overload('(Array $values)', (values: List) => without(values, [null])),
    overload(
      '(Hash $hash)',
      (hash: PuppetHash) => new PuppetHash(hash.entries().filter(([, value]) => value !== null)),
    ),
  ],
  difference: [overload('(Array $one, Array $other)', (one: List, other: List) => without(one, other))],
  dirname: [
    overload(String.raw`(Pattern[/\A\/?[^\/]+(\/[^\/]+)+\z/] $path)`, (path: string) =>
      path.slice(0, path.lastIndexOf('/')),
    ),
  ],
  ensure_packages: [
    contextual('(Variant[String[1], Array[String[1]], Hash] $packages, Hash $defaults?)', ensurePackages),
  ],
  ensure_resource: [
    contextual('(String $type, Variant[String, Array] $titles, Hash $attributes?)', ensureResource),
  ],
  ensure_resources: [contextual('(String $type, Hash $resources, Hash $defaults?)', ensureResources)],
  fact: [
    contextual(String.raw`(Pattern[/\A[\w-]+(\.[\w-]+)*\z/] $path)`, ({ variables }, path: string) =>
      path.split('.').reduce<Value>(
        (value, key) => {
          const part = isHash(value) ? value.get(key) : isArray(value) ? value[Number(key)] : null;
          return part ?? null;
        },
        variables.get('::facts') ?? null,
      ),
    ),
  ],
  has_key: [overload('(Hash $hash, Any $key)', (hash: PuppetHash, key: Value) => hash.has(key))],
  intersection: [
    overload('(Array $one, Array $other)', (one: List, other: List) => distinct(one.filter(among(other)))),
  ],
  is_array: testing(isArray),
  is_bool: testing((value) => typeof value === 'boolean'),
  is_hash: testing(isHash),
  is_integer: testing((value) => /^-?(0|[1-9]\d*)$/.test(rubyToS(value))),
  is_string: [
    // Versions differ on undef, and on a number in a string.
    overload(String.raw`(Pattern[/\A\z/, /[^\d.eE+-]/] $text)`, () => true),
    overload('(Variant[Collection, Boolean, Numeric] $other)', () => false),
  ],
  member: [
    overload(
      '(Array $values, Variant[String[1], Integer, Array[Any, 1]] $wanted)',
      (values: List, wanted: Value) => listed(wanted).every(among(values)),
    ),
  ],
  merge: [overload("(Hash $first, Variant[Hash, Enum[''], Undef] *$more)", merged)],
  pick: [overload('(Any $first, Any *$more)', pick)],
  pick_default: [
    overload('(Any $first, Any *$more)', (...values: List) => values.find(isGiven) ?? values.at(-1) ?? null),
  ],
  prefix: affixing((text, added) => added + text),
  str2bool: [
    overload(
      String.raw`(Variant[Boolean, Pattern[/\A(?i:[01tfyn]|true|false|yes|no|)\z/]] $value)`,
      (value: Value) => /^(1|t|y|true|yes)$/i.test(rubyToS(value)),
    ),
  ],
  suffix: affixing((text, added) => text + added),
  union: [overload('(Array $first, Array *$more)', (...lists: List[]) => distinct(lists.flat()))],
});

/** Later versions of Puppet took these over from stdlib. */
const NOW_BUILT_IN =
  `abs capitalize ceiling chomp downcase empty flatten floor getvar join keys length lstrip max min rstrip size sort
  strip unique upcase values`.split(/\s+/);

/** Arguments that no row takes may be fine with the real function, so they are no error. */
const skippingTheRest = ({ name, overloads, call }: Builtin): PuppetFunction => ({
  call(context, args, block) {
    try {
      selectOverload(name, overloads, args, block && { min: block.minArguments, max: block.maxArguments });
    } catch (error) {
      throw error instanceof PuppetError ? new ModuleSkip() : error;
    }
    return call(context, args, block);
  },
});

const table = once((): ReadonlyMap<string, PuppetFunction> => {
  const own = Object.entries(standIns()).map(([name, overloads]) => builtin(name, '', overloads));
  const later = NOW_BUILT_IN.flatMap((name) => findBuiltin(name, { puppet: '7' }) ?? []);
  return new Map([...own, ...later].map((each) => [each.name, skippingTheRest(each)]));
});

export const stdlibStandIn = (name: string): PuppetFunction | undefined =>
  table().get(name.replace(/^(::)?(stdlib::)?/, ''));
