/** Which of a Hiera file's values the chosen node got. */
import { groupBy } from '../../../../src-shared/collections';
import type { KeyVerdict } from '../../../../src-shared/editor';
import type { Compilation } from '../../../compiler/model';
import { lineOf, type SourceFile, type Span } from '../../../language';
import { topLevelKeys } from '../mentions/data';
import { leafOf, qualifierOf } from '../mentions/mention';
import { rangeOf } from '../navigation';

const lastTwoParts = (path: string): string => path.split('/').slice(-2).join('/');

/** The places that gave each key its value, the strongest first. */
function sourcesByKey(compilation: Compilation): Map<string, Span[]> {
  const byKey = groupBy(compilation.hiera.contributions, ({ key }) => key);
  return new Map(
    [...byKey].map(([key, contributions]) => [key, contributions.flatMap(({ span }) => span ?? [])]),
  );
}

const isSameLine = (one: Span, other: Span): boolean =>
  one.source.path === other.source.path && lineOf(one) === lineOf(other);

export function judgeKeys(source: SourceFile, compilation: Compilation): KeyVerdict[] {
  const sources = sourcesByKey(compilation);
  return topLevelKeys(source)
    .filter(({ name }) => name !== 'lookup_options')
    .map(({ name, span }) => ({
      range: rangeOf(span),
      ...judge(name, span, sources.get(name) ?? [], compilation),
    }));
}

function judge(
  key: string,
  span: Span,
  sources: readonly Span[],
  compilation: Compilation,
): Omit<KeyVerdict, 'range'> {
  const others = [
    ...new Set(sources.filter((each) => !isSameLine(each, span)).map((each) => each.source.path)),
  ];
  const [strongest] = others.map(lastTwoParts);
  if (sources.some((each) => isSameLine(each, span))) {
    const more = others.length > 1 ? ` and ${others.length - 1} more` : '';
    return strongest
      ? { verdict: 'merged', label: `merged with ${strongest}${more}` }
      : { verdict: 'wins', label: 'wins' };
  }
  if (strongest) {
    const by = others[0] === span.source.path ? 'the same key further down' : strongest;
    return { verdict: 'shadowed', label: `shadowed by ${by}` };
  }
  const given = compilation.find('class', qualifierOf(key) || key)?.parameters.get(leafOf(key));
  if (given?.cause === 'declaration' && given.span) {
    return {
      verdict: 'shadowed',
      label: `shadowed by the declaration in ${lastTwoParts(given.span.source.path)}`,
    };
  }
  const label = compilation.skippedCode ? 'not looked up before the compile failed' : 'not used by this node';
  return { verdict: 'unused', label };
}

export function winningDataFirst(keys: readonly Span[], compilation: Compilation | undefined): Span[] {
  const sources = compilation ? [...sourcesByKey(compilation).values()].flat() : [];
  const rank = (key: Span): number => {
    const index = sources.findIndex((each) => isSameLine(each, key));
    return index === -1 ? sources.length : index;
  };
  return keys.toSorted((one, other) => rank(one) - rank(other));
}
