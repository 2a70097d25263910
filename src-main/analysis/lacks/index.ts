/** What a problem may come from that is not in the code: something that the user can supply. */
import { hieraPlaceholder } from '../../../src-shared/settings';
import { uniqueBy } from '../../../src-shared/collections';
import type { Lack, Place } from '../../../src-shared/diagnostic';
import { isSurelyLegacyFact } from '../../compiler';
import type { Compilation, FactsOf, Problem, Unknown } from '../../compiler/model';
import { placeOf } from '../../language';
import { unknownDefinitionOf } from '../unknown-names';
import { callAt, speaksOf } from './code-at';
import { factsInCode } from './facts-in-code';
import { factsInData, factsLeadingTo } from './facts-in-hiera';

export { callAt, codeOnLines } from './code-at';
export { CodeIndex, nameOfCall } from './code-index';
export { valueIn } from './facts-in-hiera';
export { Shape, type Kind } from './shape';
export {
  blameFor,
  blameOfBranches,
  blameOfExpression,
  blameOfValue,
  testsOf,
  type Blame,
  type Demand,
  type Suspect,
} from './suspects';
export { literalsIn, Uses } from './uses';

/** The condition that leads to a `fail` is seldom further above it than this. */
const LINES_ABOVE = 25;
const MAX_ERRORS = 30;

/** The likeliest first. Later errors may follow from the first, so only their very lines are searched. */
export function lacksBehind(problem: Problem, compilation: Compilation): Lack[] {
  if (problem.code === 'unknown-offline') return openQuestion(problem);
  if (problem.severity !== 'error' || problem.code === 'syntax') return [];
  const rank = compilation.problems.filter(({ severity }) => severity === 'error').indexOf(problem);
  if (rank >= MAX_ERRORS) return [];
  const keys = missingKeys(problem, compilation);
  // A stub would only hide a key that the data has for a node with the right facts.
  const forKeys = keys.flatMap((key) => {
    const facts = factsLeadingTo(compilation, key);
    return facts.length > 0 ? facts : key;
  });
  const lacks = [
    ...forKeys,
    ...factsInData(compilation, problem),
    ...factsInCode(compilation, problem, rank === 0 && keys.length === 0 ? LINES_ABOVE : 0),
    ...(keys.length === 0 ? placeholders(problem, compilation) : []),
    ...serverFunction(problem, compilation),
    ...missingModule(problem, compilation),
  ];
  return uniqueBy(lacks, ({ kind, name }) => `${kind} ${name}`).map((lack) =>
    lack.kind === 'fact' && isDroppedFact(compilation, lack.name) ? { ...lack, legacy: true } : lack,
  );
}

/** An agent that sends any legacy facts, being older or told to, sends `osfamily`. */
export const isDroppedFact = ({ dialect, node }: Compilation, name: string): boolean =>
  !dialect.legacyFacts && isSurelyLegacyFact(name) && !('osfamily' in node.facts || name in node.facts);

const openQuestion = ({ key, place }: Problem & FactsOf<'unknown-offline'>): Lack[] =>
  key.startsWith('module ') ? [] : [{ kind: 'answer', name: key, place }];

/** A placeholder is a string, which the code may have no use for. */
function placeholders(error: Problem, compilation: Compilation): Lack[] {
  const isSpokenOf = speaksOf(compilation, error);
  const isOnItsLine = ({ file, line }: Place): boolean =>
    file === error.place.file && line === error.place.line;
  const isRelated = ({ kind, key, place }: Unknown): boolean => {
    const [, hieraKey] = /^lookup\('(.*)'\)$/.exec(key) ?? [];
    if (hieraKey !== undefined)
      return isSpokenOf(hieraKey) || error.message.includes(hieraPlaceholder(hieraKey));
    return kind !== 'module' && kind !== 'server-file' && isOnItsLine(place);
  };
  return compilation.unknowns
    .filter((unknown) => !unknown.stubbed && isRelated(unknown))
    .map(({ key, place }) => ({ kind: 'answer', name: key, place }));
}

/** The words are those of the site's own exception, which has nothing else to go by. */
const OUT_OF_REACH = /not found|no such|not exist|not (find|open|read|connect|resolve)|cannot load|secret/i;

export function serverFunction({ code, message, place }: Problem, compilation: Compilation): Lack[] {
  if (code !== 'ruby-error' || !OUT_OF_REACH.test(message)) return [];
  const call = callAt(compilation, place)?.node;
  const name = call?.kind === 'call' && call.callee.kind === 'word' ? call.callee.value : undefined;
  return name === undefined || /template$|epp$/.test(name)
    ? []
    : [{ kind: 'function', name: `${name}()`, place }];
}

/** A misspelling is likelier than a missing module wherever a similar name exists. */
function missingModule(problem: Problem, { environment }: Compilation): Lack[] {
  const unknown = unknownDefinitionOf(problem);
  if (!unknown || unknown.suggestion !== undefined) return [];
  const [name = '', ...rest] = unknown.name.toLowerCase().replace(/^::/, '').split('::');
  const namesModule = name !== '' && (unknown.of === 'class' || rest.length > 0);
  return namesModule && !environment.modules.find(name)
    ? [{ kind: 'module', name, place: problem.place }]
    : [];
}

/** The `'on'` of `lookup('key') == 'on'`. */
function comparedWith(compilation: Compilation, place: Place): string | undefined {
  const parent = callAt(compilation, place)?.ancestors.findLast(({ kind }) => kind !== 'parenthesized');
  const isTest = parent?.kind === 'binary' && (parent.operator === '==' || parent.operator === '!=');
  return isTest && parent.right.kind === 'string' ? parent.right.value : undefined;
}

function missingKeys(problem: Problem, compilation: Compilation): Lack[] {
  if (problem.code === 'hiera-not-found')
    return compilation.hiera.missingKeys
      .filter(({ key }) => problem.keys.includes(key))
      .map(({ key, place }) => {
        const compared = comparedWith(compilation, place);
        return { kind: 'key', name: key, place, ...(compared && { choices: [compared] }) };
      });
  if (problem.code !== 'missing-parameter' || problem.resource === undefined) return [];
  const definition = compilation.findReference(problem.resource)?.definition;
  const parameter = definition?.parameters.find(({ name }) => name.text === problem.parameter);
  return definition?.kind === 'class' && parameter
    ? [{ kind: 'key', name: `${definition.name}::${problem.parameter}`, place: placeOf(parameter) }]
    : [];
}
