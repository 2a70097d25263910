/** What a problem may come from that is not in the code: something that the user can supply. */
import { uniqueBy } from '../../../src-shared/collections';
import type { Lack, Place } from '../../../src-shared/diagnostic';
import type { Compilation, Problem, Unknown } from '../../compiler/model';
import { placeOf } from '../../language/span';
import { linesAt, speaksOf } from './error-text';
import { factsInCode } from './facts-in-code';
import { factsInData, factsLeadingTo } from './facts-in-hiera';

/** The condition that leads to a `fail` is seldom further above it than this. */
const LINES_ABOVE = 25;
const MAX_ERRORS = 30;

/** The likeliest first. Later errors may follow from the first, so only their very lines are searched. */
export function lacksBehind(problem: Problem, compilation: Compilation): Lack[] {
  if (problem.code === 'unknown-offline') return openQuestion(problem, compilation);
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
  return uniqueBy(lacks, ({ kind, name }) => `${kind} ${name}`);
}

function openQuestion({ message, place }: Problem, { unknowns }: Compilation): Lack[] {
  const question = unknowns.find((each) => each.message === message && each.place.line === place.line);
  return question && !question.key.startsWith('module ')
    ? [{ kind: 'answer', name: question.key, place }]
    : [];
}

/** A placeholder is a string, which the code may have no use for. */
function placeholders(error: Problem, compilation: Compilation): Lack[] {
  const isSpokenOf = speaksOf(compilation, error);
  const isOnItsLine = ({ file, line }: Place): boolean =>
    file === error.place.file && line === error.place.line;
  const isRelated = ({ kind, key, place }: Unknown): boolean => {
    const [, hieraKey] = /^lookup\('(.*)'\)$/.exec(key) ?? [];
    if (hieraKey !== undefined) return isSpokenOf(hieraKey) || error.message.includes(`: ${hieraKey}>`);
    return kind !== 'module' && kind !== 'server-file' && isOnItsLine(place);
  };
  return compilation.unknowns
    .filter((unknown) => !unknown.stubbed && isRelated(unknown))
    .map(({ key, place }) => ({ kind: 'answer', name: key, place }));
}

const OUT_OF_REACH = /not found|no such|not exist|not (find|open|read|connect|resolve)|cannot load|secret/i;

function serverFunction({ code, message, place }: Problem, compilation: Compilation): Lack[] {
  if (code !== 'ruby-error' || !OUT_OF_REACH.test(message)) return [];
  const [, name] = /^([a-z][\w:]*)\(/.exec(linesAt(compilation, place).slice((place.column ?? 1) - 1)) ?? [];
  return name === undefined || /template$|epp$/.test(name)
    ? []
    : [{ kind: 'function', name: `${name}()`, place }];
}

/** A misspelling is likelier than a missing module wherever a similar name exists. */
function missingModule({ detail, place }: Problem, { environment }: Compilation): Lack[] {
  if (detail?.kind !== 'unknown-name' || detail.suggestion !== undefined) return [];
  const [name = '', ...rest] = detail.name.toLowerCase().replace(/^::/, '').split('::');
  const namesModule = name !== '' && (detail.of === 'class' || rest.length > 0);
  return namesModule && !environment.modules.find(name) ? [{ kind: 'module', name, place }] : [];
}

function missingKeys({ code, message }: Problem, compilation: Compilation): Lack[] {
  const { hiera, resources } = compilation;
  if (code === 'hiera-not-found')
    return hiera.missingKeys
      .filter(({ key }) => message.includes(`'${key}'`))
      .map(({ key, place }) => {
        const [, , compared] = /\)\s*[=!]=\s*(['"])(.+?)\1/.exec(linesAt(compilation, place)) ?? [];
        return { kind: 'key', name: key, place, ...(compared !== undefined && { choices: [compared] }) };
      });
  if (code !== 'missing-parameter') return [];
  return resources.flatMap(({ ref, definition, parameters: given }) =>
    definition?.kind === 'class' && message.includes(ref)
      ? definition.parameters
          .filter(
            ({ name, defaultValue }) =>
              !defaultValue && !given.has(name.text) && message.includes(`'${name.text}'`),
          )
          .map((each): Lack => ({
            kind: 'key',
            name: `${definition.name}::${each.name.text}`,
            place: placeOf(each),
          }))
      : [],
  );
}
