/** The path by which Puppet says who speaks: `/Stage[main]/App/Exec[migrate]/returns`. A title may hold anything. */
import type { Ref } from '../../../src-shared/diagnostic';

/** The positions just after each `]` that closes a title. If brackets do not pair, those after every `]`. */
function closings(text: string): number[] {
  const [paired, all]: [number[], number[]] = [[], []];
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[[\]]/g)) {
    depth = Math.max(0, depth + (bracket === '[' ? 1 : -1));
    if (bracket === ']') (depth === 0 ? paired : all).push(index + 1);
  }
  return [...paired, ...all];
}

/** `separator` stands between the two. */
export function splitSource(
  text: string,
  separator: ': ' | ') ',
): { source: string; message: string } | undefined {
  if (!/^\/{0,2}[A-Z][\w:]*\[/.test(text)) return undefined;
  const tail = /(?:\/\w*(?:::\w+)*)*(?:\(provider=\w+\))?/y;
  for (const position of closings(text)) {
    tail.lastIndex = position;
    const end = position + (tail.exec(text)?.[0].length ?? 0);
    if (text.slice(end, end + 2).padEnd(2) === separator)
      return { source: text.slice(0, end), message: text.slice(end + 2) };
  }
  return undefined;
}

/** Puppet 2.6 wrote some types in lower case. */
export const capitalized = (ref: string): Ref =>
  ref.replace(/^[\w:]+/, (type) => type.replace(/(^|::)[a-z]/g, (start) => start.toUpperCase()));

/** Undefined where it is no path of resources. */
export function speakerOf(source: string): { ref: Ref; attribute?: string } | undefined {
  const end = source.lastIndexOf(']') + 1;
  const last = source.slice(end).split('/').at(-1) ?? '';
  if (/^[A-Z]/.test(last)) return end > 0 ? { ref: `Class[${last}]` } : undefined;
  const path = source.slice(0, end);
  const before = closings(path).filter((position) =>
    /^(\/[\w:]*)*\/[A-Z][\w:]*\[/.test(path.slice(position)),
  );
  const ref = /^(?:[\w:]*\/)*([A-Z][\w:]*\[.*\])$/s.exec(path.slice(Math.max(0, ...before)))?.[1];
  return ref === undefined ? undefined : { ref, ...(/^\w+$/.test(last) && { attribute: last }) };
}

/** The references in a sentence. */
export const refsIn = (text: string): Ref[] => [
  ...new Set(text.match(/\b[A-Z][\w:]*\[(?:[^[\]\n]|\[[^[\]\n]*\])+\]/g)),
];
