import { groupBy, uniqueBy } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import type { Branch, DataOrigin, Origin } from '../../compiler/model';
import { placeOf, type Span } from '../../language';
import { MOST_HUNKS, type Edits, type Hunk } from './edits';
import type { SideName } from './side';

/** An edit that a value was made from. */
export interface Hit {
  hunk: Hunk;
  /** The Hiera key, if the edit lies in its entry. */
  key?: string;
}

const NO_HITS: readonly Hit[] = [];

/** Follows the origins of one side back to the edited lines among them. */
export class OriginWalk {
  private readonly known = new Map<Origin, readonly Hit[]>();

  /** `unchanged` holds the origins whose value is the same on both sides: no edit behind one can be a cause. */
  constructor(
    private readonly side: SideName,
    private readonly edits: Edits,
    private readonly unchanged: ReadonlySet<Origin> = new Set(),
  ) {}

  behind(origins: readonly (Origin | undefined)[]): Hit[] {
    const roots = origins.filter((origin) => origin !== undefined);
    // Chains of origins can be as long as a loop in the Puppet code, so there is no recursion here.
    const stack = [...roots];
    for (let origin = stack.at(-1); origin; origin = stack.at(-1)) {
      if (this.unchanged.has(origin)) this.known.set(origin, NO_HITS);
      const sources = this.known.has(origin) ? [] : madeFrom(origin);
      const waiting = sources.filter((source) => !this.known.has(source));
      for (const source of waiting) stack.push(source);
      if (waiting.length > 0) continue;
      if (!this.known.has(origin)) this.known.set(origin, this.merge(this.own(origin), sources));
      stack.pop();
    }
    return this.merge([], roots);
  }

  inSpan(span: Span | undefined): Hit[] {
    return span && this.edits.inFile(span.source.path).length > 0 ? this.at(placeOf(span)) : [];
  }

  at(place: Place): Hit[] {
    return this.edits.touching(this.side, place).map((hunk) => ({ hunk }));
  }

  ofNode(): Hit[] {
    return this.edits.toNode().map((hunk) => ({ hunk }));
  }

  private merge(own: Hit[], sources: Origin[]): Hit[] {
    const all = [...own, ...sources.flatMap((source) => this.known.get(source) ?? NO_HITS)];
    const hits = uniqueBy(all, ({ hunk, key }) =>
      key === undefined ? hunk : `${hunk.file}:${hunk.to.start} ${key}`,
    );
    if (hits.length <= 2 * MOST_HUNKS) return hits;
    return [...groupBy(hits, ({ hunk }) => hunk.file)].flatMap(([file, group]) =>
      group.length > MOST_HUNKS ? { hunk: this.edits.wholeOf(file) } : group,
    );
  }

  private own(origin: Origin): Hit[] {
    switch (origin.origin) {
      case 'variable':
        return origin.span ? this.inSpan(origin.span) : this.ofNode();
      case 'assignment':
        return this.inSpan(origin.span);
      case 'branch':
        return conditionsOf(origin).flatMap((span) => this.inSpan(span));
      case 'file':
        return this.at({ file: origin.file });
      case 'data':
        return this.inEntry(origin);
      case 'unknown':
        return this.edits.toStub(origin.key).map((hunk) => ({ hunk }));
      case 'operation':
        return [];
    }
  }

  private inEntry({ key, file, line = 1 }: DataOrigin): Hit[] {
    if (file === undefined || this.edits.inFile(file).length === 0) return [];
    const entry = entryAt(this.edits.linesOf(file)[this.side], line);
    const hits = this.at({ file, line, endLine: line + entry.length - 1 });
    return hits.map(({ hunk }) => ({ hunk, key }));
  }
}

/** The lines of the data entry whose key is on `line`: its value is indented further, or is a list. */
export function entryAt(lines: readonly string[], line: number): string[] {
  const indent = lines[line - 1]?.search(/\S/) ?? 0;
  let end = line;
  for (let index = line; index < lines.length; index++) {
    const text = lines[index] ?? '';
    if (/^\s*(#|$)/.test(text)) continue;
    if (text.search(/\S/) <= indent && !/^\s*(-\s|[\]}])/.test(text)) break;
    end = index + 1;
  }
  return lines.slice(line - 1, end);
}

/** What an origin directly depends on. */
export function madeFrom(origin: Origin): Origin[] {
  if (!('inputs' in origin)) return [];
  const earlier = origin.origin === 'assignment' && origin.appends ? origin.previous : undefined;
  return [...origin.inputs, origin.guard, earlier].filter((source) => source !== undefined);
}

/** The code that decided which way a branch went, without the code that then ran. */
export function conditionsOf({ node }: Branch): Span[] {
  if (node.kind === 'if') return [node.condition];
  if (node.kind === 'case') return [node.subject, ...node.options.flatMap(({ patterns }) => patterns)];
  return [node.subject, ...node.options.map(({ pattern }) => pattern)];
}
