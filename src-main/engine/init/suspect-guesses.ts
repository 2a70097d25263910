/** Other values for whatever an error may have come from. */
import type { Json } from '../../../src-shared/catalog';
import {
  hieraPlaceholder,
  hieraStubKey,
  settingAt,
  type NodeSettings,
  type SettingPath,
} from '../../../src-shared/settings';
import {
  blameOfBranches,
  callAt,
  literalsIn,
  Shape,
  testsOf,
  Uses,
  valueIn,
  type Blame,
  type CodeIndex,
  type Suspect,
} from '../../analysis/lacks';
import { maskOf } from '../../analysis/secrets';
import { walk } from '../../language';
import { PLATFORMS, ROLE_VARIABLE, samplesOf, type Platform } from '../../project';
import { attempt as unlessItFails } from '../../storage/disk-errors';
import { fromJson, isArray, isHash, toJson, type Value } from '../../values';
import type { Evidence } from './evidence';
import type { Guess } from './guess';
import { SECRET_NAME } from './plain-values';
import {
  commonSystems,
  isCalled,
  isPlatformFact,
  isReleaseOf,
  isSystemFact,
  nearest,
  platformsOtherThanAt,
  releasesAround,
  wordsIn,
} from './platforms';
import { keeping, outlineOf, replacing, spellingOf, valuesFor, withWindowsPaths } from './values';

/** One compile of one node, and what guesses about it may draw on. */
export interface Attempt {
  readonly name: string;
  /** What it is called, if it stands for a role. */
  readonly role: string | undefined;
  /** What makes up that role. */
  readonly roleClasses: readonly string[];
  readonly code: CodeIndex;
  readonly evidence: Evidence;
  /** What has been made up for this node alone. */
  readonly guessed: NodeSettings;
  readonly hasSavedFacts: boolean;
  /** Undefined unless it has a preset, and may be given another. */
  readonly platform: Platform | undefined;
  /** Those that its name or the tests speak for. */
  readonly likelyPlatforms: readonly Platform[];
}

const VALUES_TRIED = 5;
const SUSPECTS_TRIED = 4;

export const hieraKeyOf = (stubKey: string): string | undefined => /^lookup\('(.*)'\)$/.exec(stubKey)?.[1];

/** Without texts that are secret in this compile. They can get into a key, or into a shape as the keys that are read. */
export function guessAt(
  { code }: Attempt,
  at: SettingPath,
  value: Value,
  kind: Guess['kind'] = 'value',
): Guess[] {
  const isOnWindows =
    valueIn(code.compilation, 'facts.kernel') === 'windows' ||
    valueIn(code.compilation, 'kernel') === 'windows';
  const json: Json | undefined = unlessItFails(() => toJson(isOnWindows ? withWindowsPaths(value) : value));
  const mask = maskOf(code.compilation);
  const textsIn = (data: Json): string[] =>
    typeof data === 'string'
      ? [data]
      : data && typeof data === 'object'
        ? Object.entries(data).flat().flatMap(textsIn)
        : [];
  const isSecret = (text: string): boolean => !text.includes('made-up') && mask.text(text) !== text;
  if (json === undefined || [...at, ...textsIn(json)].some(isSecret)) return [];
  return [{ kind, changes: [{ at, value: json }] }];
}

export const placeOfVariable = ({ name }: Attempt, variable: Pick<Suspect, 'kind' | 'name'>): SettingPath => [
  'nodes',
  name,
  ...(variable.kind === 'extension' ? ['trusted', 'extensions'] : ['factOverrides']),
  variable.name,
];

export function platformGuesses(
  { name, platform, likelyPlatforms }: Attempt,
  platforms: readonly Platform[],
): Guess[] {
  if (!platform) return [];
  const rank = (each: Platform): number => (likelyPlatforms.includes(each) ? 0 : 1);
  return platforms
    .toSorted((a, b) => rank(a) - rank(b))
    .filter((each, at, all) => all.slice(0, at).filter((other) => other.name === each.name).length < 2)
    .slice(0, 6)
    .map(({ id }) => ({ kind: 'platform', changes: [{ at: ['nodes', name, 'facts'], value: id }] }));
}

const wordsOf = (text: string): string =>
  `-${text.toLowerCase().replace(/[^a-z]+/g, '-')}-`.replace(/-+/g, '-');

/**
 * What the node's name has in it first, then what names its platform, then production, then what tests use.
 * No node is given a role at random.
 */
export function ranked(
  { name, evidence, platform }: Attempt,
  variable: string,
  values: readonly Value[],
): Value[] {
  const isInName = (value: Value): boolean =>
    typeof value === 'string' && /[a-z]/i.test(value) && wordsOf(name).includes(wordsOf(value));
  const tested = evidence.tests().facts.get(variable) ?? [];
  function score(value: Value): number {
    if (typeof value !== 'string') return 3;
    if (isInName(value)) return -value.length;
    if (platform && isCalled(platform, value)) return 0;
    return value.startsWith('prod') ? 1 : tested.includes(value) ? 2 : 3;
  }
  const usable = /role$/i.test(variable) ? values.filter(isInName) : values;
  return usable.toSorted((a, b) => score(a) - score(b));
}

/** What the conditionals on the way to the error test for. */
function testedFor({ branches }: Pick<Blame, 'branches'>): Value[] {
  const values: Value[] = [];
  for (const test of branches.slice(0, 2).flatMap(testsOf))
    walk(test, (node) => {
      if (node.kind === 'regex') values.push(...samplesOf(node.pattern));
      else if (node.kind === 'float') values.push(...wordsIn(node));
      else if (node.kind !== 'word' || node === test) values.push(...literalsIn(node));
      return node.kind !== 'access' && node.kind !== 'array' && node.kind !== 'call';
    });
  return values;
}

/** With only the conditionals that this suspect has a say in. */
const decidedBy = ({ code }: Attempt, { suspects, demands, branches }: Blame, name: string): Blame => ({
  suspects,
  demands,
  branches: branches.filter((branch) =>
    blameOfBranches(code, [branch]).suspects.some((each) => each.name === name),
  ),
});

function betterValues(
  attempt: Attempt,
  blame: Blame,
  name: string,
  current: Value,
  shape: Shape,
  preferred: Value[] = [],
): Value[] {
  const demanded = blame.demands
    .filter(
      (demand) =>
        demand.shape.types.length +
          demand.shape.kinds.length +
          demand.shape.parts.size +
          demand.shape.patterns.length >
        0,
    )
    .flatMap(({ value, shape: wanted }) =>
      replacing(current, value, name, (part) =>
        valuesFor(wanted, part)
          .slice(0, 2)
          .map((each) => keeping(value, each)),
      ),
    );
  const tested =
    SECRET_NAME.test(name) || isHash(current) ? [] : ranked(attempt, name, testedFor(blame)).slice(0, 2);
  const fitting = valuesFor(shape, name, preferred).map((each) => keeping(current, each));
  const [best, ...others] = fitting;
  const values =
    current === null
      ? [best ?? null, ...demanded, ...tested, ...others]
      : [...demanded, ...tested, ...fitting];
  return values.filter((value) => spellingOf(value) !== spellingOf(current));
}

function variableGuesses(attempt: Attempt, blame: Blame, suspect: Suspect): Guess[] {
  const { code, evidence, guessed, platform, role } = attempt;
  const prefix =
    suspect.kind === 'extension'
      ? 'trusted.extensions.'
      : code.compilation.dialect.structuredFacts
        ? 'facts.'
        : '';
  const valueOf = (dotted: string): Value => valueIn(code.compilation, prefix + dotted);
  const segments = suspect.name.split('.');
  const names = segments.map((_, at) => segments.slice(0, at + 1).join('.'));
  const isOwnGuess = (name: string): boolean =>
    settingAt({ nodes: { [attempt.name]: guessed } }, placeOfVariable(attempt, { ...suspect, name })) !==
    undefined;
  // The first part that is made up, or else that is absent.
  const name = names.find((each) => isOwnGuess(each) || valueOf(each) === null) ?? suspect.name;
  const current = valueOf(name);
  const at = placeOfVariable(attempt, { ...suspect, name });
  if (code.isSetAtTop(segments[0] ?? '') && suspect.kind === 'fact' && valueOf(segments[0] ?? '') === null)
    return [];
  if (current !== null && !isOwnGuess(name)) {
    if (attempt.hasSavedFacts || ROLE_VARIABLE.test(name)) return [];
    const tested = ranked(attempt, name, testedFor(decidedBy(attempt, blame, suspect.name))).filter(
      (value) => typeof value === typeof current && value !== current,
    );
    const overrides = tested.slice(0, 2).flatMap((value) => guessAt(attempt, at, value));
    if (!isPlatformFact(name)) return overrides;
    const others = platform
      ? blame.branches.slice(0, 3).flatMap((branch) => platformsOtherThanAt(branch, platform))
      : [];
    const near =
      platform && others.length === 0
        ? [...(isSystemFact(name) ? [] : releasesAround(platform)), ...commonSystems(platform)]
        : [];
    const minor = tested.filter(
      (value) => platform && typeof value === 'string' && isReleaseOf(platform, value),
    );
    return [
      ...minor.slice(-1).flatMap((value) => guessAt(attempt, at, value)),
      ...platformGuesses(attempt, [...new Set([...others, ...near])]),
      ...(isSystemFact(name) ? [] : overrides),
    ];
  }
  if (current === null && /^os\.(windows|macosx)$|^macosx_|^system32$|^windows_/.test(name) && platform)
    return platformGuesses(
      attempt,
      nearest(PLATFORMS, platform).filter(
        ({ family }) => family === (name.includes('macosx') ? 'Darwin' : 'windows'),
      ),
    );
  const shape = suspect.kind === 'fact' ? new Uses(code).ofFact(name) : new Shape();
  shape.options.splice(0, Infinity, ...ranked(attempt, name, shape.options));
  const fromTests = evidence.copiableFacts(name).map(fromJson);
  const preferred = [
    ...(role !== undefined && /role$/i.test(name) ? [role] : []),
    ...ranked(attempt, name, fromTests).slice(0, 2),
  ];
  return betterValues(attempt, blame, name, current, shape, preferred).flatMap((value) =>
    guessAt(attempt, at, value),
  );
}

/** What the code does with an answer. */
export function shapeOfAnswer({ code }: Attempt, key: string): Shape {
  const uses = new Uses(code);
  const hieraKey = hieraKeyOf(key) ?? /^eyaml (\S+)/.exec(key)?.[1];
  if (hieraKey !== undefined) return uses.ofKey(hieraKey).shape;
  const place = code.compilation.unknowns.find((each) => each.key === key)?.place;
  const calls = key.endsWith('()')
    ? code.callsOf(key.slice(0, -2))
    : [(place && callAt(code.compilation, place)?.node) ?? []].flat();
  for (const call of calls) uses.ofExpression(call);
  return uses.shape;
}

/** A function that ran though no code calls it is a Hiera backend, and its stub would answer for every key. */
const isBackend = ({ code }: Attempt, stubKey: string): boolean =>
  /^[\w:]+\(\)$/.test(stubKey) && code.callsOf(stubKey.slice(0, -'()'.length)).length === 0;

function answerGuesses(attempt: Attempt, blame: Blame, key: string): Guess[] {
  const { compilation } = attempt.code;
  const stub = compilation.settings.stubs[key];
  if (stub === undefined && isBackend(attempt, key)) return [];
  const hieraKey = hieraKeyOf(key);
  const name = hieraKey ?? /^eyaml (\S+)/.exec(key)?.[1] ?? key.replace(/\(.*/s, '');
  const placeholder =
    hieraKey !== undefined
      ? hieraPlaceholder(hieraKey)
      : blame.demands.find(({ value }) => typeof value === 'string' && /^<(unknown|encrypted)/.test(value))
          ?.value;
  const current = stub === undefined ? (placeholder ?? null) : fromJson(stub);
  const isOwn = Object.hasOwn(attempt.guessed.stubs ?? {}, key);
  const at = isOwn ? ['nodes', attempt.name, 'stubs', key] : ['stubs', key];
  const fromTests = stub === undefined && hieraKey !== undefined ? testDataGuesses(attempt, hieraKey) : [];
  // Data from the tests may hold dummy secrets, which are not to be copied along with a change.
  const isCopied =
    stub !== undefined && !JSON.stringify(stub).includes('made-up') && (isHash(current) || isArray(current));
  const shape = shapeOfAnswer(attempt, key);
  // Anything else would only trade this error for an earlier one, which looks like the code's own.
  const staysHash = isHash(current) && shape.kinds.length > 0 && shape.kinds.every((kind) => kind === 'hash');
  const values = betterValues(
    attempt,
    blame,
    name,
    isCopied ? outlineOf(current, name) : current,
    shape,
  ).filter((value) => !staysHash || isHash(value));
  return [...fromTests, ...values.flatMap((value) => guessAt(attempt, at, value))];
}

/** The file is named, and nothing in it is copied. */
export function testDataGuesses({ evidence }: Attempt, key: string): Guess[] {
  const [root = key] = key.split('.');
  return evidence
    .testFilesWith(root)
    .slice(0, 1)
    .map((file) => ({ kind: 'fill', changes: [{ at: ['stubFiles', file], value: [root] }] }));
}

/** Other nodes may do well with the default, so the value is for this one alone. */
function defaultedKeyGuesses(attempt: Attempt, blame: Blame, key: string): Guess[] {
  const { shape } = new Uses(attempt.code).ofKey(key);
  const isOfItsKind = (value: Value): boolean =>
    shape.kinds.includes('hash') ? isHash(value) : isArray(value) || !shape.kinds.includes('array');
  return betterValues(attempt, blame, key, null, shape)
    .filter((value) => value !== false && isOfItsKind(value) && !(isArray(value) && value.length === 0))
    .slice(0, 2)
    .flatMap((value) => guessAt(attempt, ['nodes', attempt.name, 'stubs', hieraStubKey(key)], value));
}

/** The function may well work for other nodes. */
export function resultGuesses(attempt: Attempt, name: string): Guess[] {
  const key = `${name}()`;
  if (isBackend(attempt, key)) return [];
  return valuesFor(shapeOfAnswer(attempt, key), name)
    .slice(0, 2)
    .flatMap((value) => guessAt(attempt, ['nodes', attempt.name, 'stubs', key], value));
}

/** The best guess about each suspect, then the second best about each, and so on. */
export function guessesFor(attempt: Attempt, blame: Blame): Guess[] {
  const lists = blame.suspects
    .map((suspect) => {
      if (suspect.kind === 'answer')
        return answerGuesses(attempt, decidedBy(attempt, blame, suspect.name), suspect.name);
      if (suspect.kind === 'function') return resultGuesses(attempt, suspect.name);
      return suspect.kind === 'key'
        ? defaultedKeyGuesses(attempt, blame, suspect.name)
        : variableGuesses(attempt, blame, suspect);
    })
    .filter(({ length }) => length > 0)
    .slice(0, SUSPECTS_TRIED);
  return Array.from({ length: VALUES_TRIED }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat();
}
