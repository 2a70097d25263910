/** From an error to the guesses that might remove it. */
import { isSlipFor } from '../../../src-shared/closest-name';
import { hieraStubKey } from '../../../src-shared/settings';
import { nodeVariable, unknownDefinitionOf } from '../../analysis';
import {
  blameFor,
  callAt,
  nameOfCall,
  serverFunction,
  Uses,
  valueIn,
  type Blame,
} from '../../analysis/lacks';
import type { Problem } from '../../compiler/model';
import { PLATFORMS } from '../../project';
import { rubyToS } from '../../values';
import { composedNameGuesses } from './composed-names';
import type { Holder } from './evidence';
import type { Change, Guess } from './guess';
import { SECRET_NAME, textFor } from './plain-values';
import { commonSystems, isCalled, isPlatformFact, nearest } from './platforms';
import { mayBeReplaced, NO_RESULT } from './skipped-functions';
import {
  guessAt,
  guessesFor,
  placeOfVariable,
  platformGuesses,
  ranked,
  resultGuesses,
  shapeOfAnswer,
  testDataGuesses,
  type Attempt,
} from './suspect-guesses';
import { isBehindLegacyFact } from './untenable';
import { outlineOf, valuesFor } from './values';

/** Facts or a platform with which the hierarchy gets to real data for the key. That beats any made-up value. */
function waysToData(attempt: Attempt, key: string): Guess[] {
  const { code, evidence, platform } = attempt;
  const ways = evidence
    .holdersOf(key)
    .map(({ variables }) =>
      [...variables].filter(([dotted, wanted]) => rubyToS(valueIn(code.compilation, dotted)) !== wanted),
    );
  const byFacts = ways.flatMap((way) => {
    const changes = way.flatMap(([dotted, value]): Change[] => {
      const variable = nodeVariable(dotted);
      const isFree = variable && valueIn(code.compilation, dotted) === null && !code.isSetAtTop(dotted);
      return isFree && ranked(attempt, variable.name, [value]).length > 0
        ? [{ at: placeOfVariable(attempt, variable), value }]
        : [];
    });
    return changes.length > 0 && changes.length === way.length ? [changes] : [];
  });
  const labelOf = (changes: Change[]): string => changes.map(({ value }) => String(value)).join(' ');
  const fewest = byFacts.filter(({ length }) => byFacts.every((other) => other.length >= length));
  const order = ranked(attempt, fewest[0]?.[0]?.at.at(-1) ?? '', fewest.map(labelOf));
  const ofPlatform = ways.filter(
    (way) => way.length > 0 && way.every(([dotted]) => isPlatformFact(dotted.replace(/^facts\./, ''))),
  );
  const platforms = PLATFORMS.filter(
    (each) => each !== platform && ofPlatform.some((way) => way.every(([, word]) => isCalled(each, word))),
  );
  return [
    ...fewest
      .toSorted((a, b) => order.indexOf(labelOf(a)) - order.indexOf(labelOf(b)))
      .slice(0, 1)
      .map((changes): Guess => ({ kind: 'value', changes })),
    ...(platform ? platformGuesses(attempt, nearest(platforms, platform)).slice(0, 1) : []),
  ];
}

/** A server on Windows or macOS reads `Windows.yaml` for `windows`. The file is named, and nothing in it is copied. */
function miscasedDataGuesses({ code, evidence }: Attempt, key: string): Guess[] {
  const isReached = ({ variables }: Holder, fold: (text: string) => string): boolean =>
    [...variables].every(
      ([dotted, wanted]) => fold(rubyToS(valueIn(code.compilation, dotted))) === fold(wanted),
    );
  return evidence
    .holdersOf(key)
    .filter((holder) => !isReached(holder, String) && isReached(holder, (text) => text.toLowerCase()))
    .slice(0, 1)
    .map(({ file }) => ({ kind: 'fill', changes: [{ at: ['stubFiles', file], value: [key] }] }));
}

function keyGuesses(attempt: Attempt, key: string, error: Problem): Guess[] {
  const { code, evidence } = attempt;
  const [root = key] = key.split('.');
  if (isBehindLegacyFact(attempt, root)) return [];
  const uses = new Uses(code).ofKey(key);
  const call = error.code === 'hiera-not-found' ? callAt(code.compilation, error.place)?.node : undefined;
  if (call) uses.ofExpression(call);
  const { shape } = uses;
  const example =
    key === root && shape.parts.size === 0 && shape.options.length === 0
      ? evidence.holdersOf(key)[0]
      : undefined;
  const [value] = valuesFor(
    shape,
    key,
    example && example.value !== null ? [outlineOf(example.value, key)] : [],
  );
  const isInUse = Object.hasOwn(code.compilation.settings.stubs, hieraStubKey(root));
  return [
    ...(isInUse ? [] : miscasedDataGuesses(attempt, root)),
    ...waysToData(attempt, root),
    ...(isInUse ? [] : testDataGuesses(attempt, key)),
    ...(value === undefined ? [] : guessAt(attempt, ['stubs', hieraStubKey(key)], value, 'fill')),
  ];
}

function functionGuesses(attempt: Attempt, name: string): Guess[] {
  const key = `${name}()`;
  const file = attempt.evidence.mockOf(name);
  // The file is named, and the mock's result is not copied.
  if (file !== undefined && !Object.hasOwn(attempt.code.compilation.settings.stubs, key))
    return [{ kind: 'fill', changes: [{ at: ['stubFiles', file], value: [key] }] }];
  const [value = null] = valuesFor(shapeOfAnswer(attempt, key), name);
  return guessAt(attempt, ['stubs', key], value, 'fill');
}

const doingWithout = (module: string): Guess => ({
  kind: 'fill',
  changes: [{ at: ['absentModules'], value: [module] }],
});

/** A name that is nearly that of something at hand is likelier a slip than a module that is not here. */
function definitionGuesses(attempt: Attempt, error: Problem): Guess[] {
  const unknown =
    unknownDefinitionOf(error) ?? (error.code === 'unknown-class' ? { ...error, of: 'class' } : undefined);
  if (!unknown) return [];
  const { modules } = attempt.code.compilation.environment;
  const [module = '', ...rest] = unknown.name.toLowerCase().replace(/^::/, '').split('::');
  if (unknown.of === 'function' && attempt.evidence.mockOf(unknown.name) !== undefined)
    return functionGuesses(attempt, unknown.name);
  const { suggestion = '' } = unknown;
  const isSlip =
    rest.length > 0
      ? suggestion.endsWith(`::${rest.join('::')}`) && rest.join() !== 'params'
      : isSlipFor(module, suggestion);
  const namesItsModule = unknown.of !== 'function' || rest.length > 0;
  if (!/^[a-z]\w*$/.test(module) || module.includes('made_up') || isSlip) return [];
  if (namesItsModule && modules.find(module)) return [];
  if (unknown.of === 'class' || rest.length > 0) return [doingWithout(module)];
  if (unknown.of === 'type')
    return [doingWithout(modules.find(module.replace(/_.*/, '')) ? module : module.replace(/_.*/, ''))];
  return modules.find('stdlib') ? functionGuesses(attempt, unknown.name) : [doingWithout('stdlib')];
}

/** Keys and certificates are kept out of git, alone or in a module of their own. Any other absent file is a fault. */
function fileGuesses(attempt: Attempt, error: Problem): Guess[] {
  const { history, environment } = attempt.code.compilation;
  const name = history.operations.find(({ failure }) => failure === error.message)?.args[0];
  if (
    typeof name !== 'string' ||
    !/^[\w./@*+-]+$/.test(name) ||
    name.includes('made-up') ||
    name.includes('//')
  )
    return [];
  const isPrivate =
    SECRET_NAME.test(name) || /\.(pem|crt|cert|p12|jks|keytab|pub|gpg)$|\b(ssl|certs?|keys)\//.test(name);
  const isInAbsentModule = !name.startsWith('/') && !environment.modules.find(name.replace(/\/.*/, ''));
  return isPrivate || isInAbsentModule
    ? guessAt(attempt, ['stubs', `file ${name}`], textFor(name), 'fill')
    : [];
}

/** One of the site's functions that needs the server, or that Catwalk cannot run. */
function rubyGuesses(attempt: Attempt, error: Problem, blame: Blame): Guess[] {
  const { compilation } = attempt.code;
  const isOwnStop = error.code === 'unsupported';
  const place = isOwnStop ? (error.related.at(-1) ?? error.place) : error.place;
  const call = callAt(compilation, place)?.node;
  const name = (call && nameOfCall(call)) ?? '';
  const wasGivenPlaceholder = blame.suspects.some(({ kind }) => kind === 'answer');
  const isOutOfReach = isOwnStop || serverFunction(error, compilation).length > 0;
  if (NO_RESULT.test(name)) return [];
  if (isOutOfReach) return functionGuesses(attempt, name);
  return error.code === 'ruby-error' && wasGivenPlaceholder && mayBeReplaced(attempt, name)
    ? resultGuesses(attempt, name)
    : [];
}

/** The last resort for a template that no made-up value will satisfy. Other nodes may have the real values. */
function templateGuesses(attempt: Attempt, error: Problem, { suspects }: Blame): Guess[] {
  const { code, guessed } = attempt;
  // A key that is no class's parameter, and that no file here has, is in the server's private data.
  const restsOnGuess = suspects.some(
    ({ kind, name }) =>
      kind === 'answer' ||
      Object.hasOwn(guessed.factOverrides ?? {}, name) ||
      (kind === 'key' && !name.includes('::') && attempt.evidence.holdersOf(name).length === 0),
  );
  const call = code.compilation.history.operations.find(({ failure }) => failure === error.message);
  const name = call?.args.find(
    (each) => typeof each === 'string' && error.place.file?.endsWith(`/${each.replace(/^\w+\//, '')}`),
  );
  return error.code === 'ruby-error' && restsOnGuess && typeof name === 'string'
    ? guessAt(attempt, ['nodes', attempt.name, 'stubs', `template('${name}')`], textFor(name), 'fill')
    : [];
}

/** A check may fail for a default that differs between systems, though no fact is on the way to it. */
function otherFamilyGuesses(attempt: Attempt, error: Problem, { suspects }: Blame): Guess[] {
  const { platform } = attempt;
  if (!platform || error.code !== 'fail' || suspects.length > 0) return [];
  return platformGuesses(
    attempt,
    commonSystems(platform)
      .filter(({ family }) => family !== platform.family)
      .slice(0, 1),
  );
}

/** Gives a role's node its classes directly, whatever the main manifests make of it. */
export function givingRole({ name, guessed, roleClasses }: Attempt): Guess[] {
  if (roleClasses.length === 0 || guessed.ignoreNodeDefinitions) return [];
  const classes = Object.fromEntries(roleClasses.map((each) => [each.replace(/^::/, ''), {}]));
  const changes = [
    { at: ['nodes', name, 'ignoreNodeDefinitions'], value: true },
    { at: ['nodes', name, 'classes'], value: classes },
  ];
  return [{ kind: 'fill', changes }];
}

/** A node definition may turn away any machine that is on no list of the site's. */
const waysRoundNodeDefinition = (attempt: Attempt, error: Problem): Guess[] =>
  error.code === 'fail' && error.container?.definition?.kind === 'node' ? givingRole(attempt) : [];

export function guessesAgainst(attempt: Attempt, error: Problem): Guess[] {
  const { code } = attempt;
  if (error.code === 'missing-parameter') {
    const definition =
      error.resource === undefined ? undefined : code.compilation.findReference(error.resource)?.definition;
    if (definition?.kind === 'class')
      return keyGuesses(attempt, `${definition.name}::${error.parameter}`, error);
  }
  const blame = blameFor(code, error);
  const ofSuspects = guessesFor(attempt, blame);
  if (error.code === 'hiera-not-found') {
    const [key] = error.keys;
    // A key with a hole in it was put together from something that is unset.
    const hasHole = key === undefined || /^$|^[.:]|[.:_]$|\.\.|::::/.test(key);
    const fills = key === undefined ? [] : keyGuesses(attempt, key, error);
    return hasHole ? [...ofSuspects.slice(0, 2), ...fills] : fills;
  }
  const last = [
    ...definitionGuesses(attempt, error),
    ...(error.code === 'unknown-file' ? fileGuesses(attempt, error) : []),
    ...rubyGuesses(attempt, error, blame),
  ];
  return [
    ...composedNameGuesses(attempt, error),
    ...ofSuspects.slice(0, 1),
    ...last,
    ...ofSuspects.slice(1),
    ...templateGuesses(attempt, error, blame),
    ...waysRoundNodeDefinition(attempt, error),
    ...otherFamilyGuesses(attempt, error, blame),
  ];
}
