/** What each Hiera entry hides on one node. */
import { groupBy } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import { writeJson } from '../../../src-shared/json';
import { variablesIn, type Analysis } from '../../analysis';
import { traceLookup, variableValueIn } from '../../compiler';
import type { Compilation } from '../../compiler/model';
import type { Attempt } from '../../hiera';
import { lineOf, type Span } from '../../language';
import { toOrderedJson } from '../../values';
import { anchoredKeys, dataIn } from './data-references';

/** An entry in one node's hierarchy, for a key that the node asks for. */
export interface Override {
  key: string;
  place: Place;
  answers: boolean;
  /** Where the same value is found without it. Undefined if the node would, or might, get another. */
  beneath?: Place | undefined;
}

const lineAt = (span: Span): Place => ({ file: span.source.path, line: lineOf(span) });

/** As written, since the same text is interpolated in the same way at any level. Not so with cipher text. */
function writtenAt({ tree }: Compilation, span: Span | undefined, key: string): string | undefined {
  const value = span && dataIn(tree, span.source.path)?.entries.get(key);
  const text = value === undefined ? undefined : writeJson(toOrderedJson(value));
  return text?.includes('ENC[') ? undefined : text;
}

/** Whether this level might answer a caller in some class, although it did not answer in the node's scope. */
function mayAnswer(
  compilation: Compilation,
  { outcome, template = '', location }: Attempt,
  key: string,
): boolean {
  const isLocal = (name: string): boolean =>
    !template.includes(`::${name}`) && variableValueIn(compilation, name.replace(/\..*/, '')) === undefined;
  if (variablesIn(template).some(isLocal)) return true;
  if (outcome !== 'not-reached') return false;
  const data = location === undefined ? undefined : dataIn(compilation.tree, location);
  return !data || data.entries.has(key);
}

function overridesOf(
  compilation: Compilation,
  key: string,
  answering: ReadonlyMap<string, Span>,
): Override[] {
  const { attempts } = traceLookup(compilation, key, 'first').trace;
  const first = attempts.find(({ span }) => span)?.span;
  // With a merge, or from another scope, the compile took more than this trace shows.
  const isPlain = answering.size === 1 && first !== undefined && answering.has(first.source.path);
  const traced = attempts.flatMap(({ span }, index): Override[] => {
    if (!span) return [];
    const lower = attempts.slice(index + 1).filter((each) => each.span?.source.path !== span.source.path);
    const next = lower.find((each) => each.span ?? mayAnswer(compilation, each, key))?.span;
    const own = writtenAt(compilation, span, key);
    const data = dataIn(compilation.tree, span.source.path);
    const isSame = isPlain && own !== undefined && own === writtenAt(compilation, next, key);
    const beneath = isSame && next && data && !anchoredKeys(data).has(key) ? lineAt(next) : undefined;
    return [{ key, place: lineAt(span), answers: span === first, beneath }];
  });
  const others = isPlain ? [] : [...answering.values()];
  return [...traced, ...others.map((span) => ({ key, place: lineAt(span), answers: true }))];
}

/** In the codebase's own data. */
export function overridesOn({ compilation, ownership }: Analysis): Override[] {
  const placed = compilation.hiera.contributions.filter(({ key }) => key !== 'lookup_options');
  return [...groupBy(placed, ({ key }) => key)].flatMap(([key, contributions]) => {
    const answering = new Map(
      contributions.flatMap(({ span }) => (span ? [[span.source.path, span] as const] : [])),
    );
    if (![...answering.keys()].some((file) => ownership.isOwn(file))) return [];
    return overridesOf(compilation, key, answering).filter(({ place }) => ownership.isOwn(place.file));
  });
}
