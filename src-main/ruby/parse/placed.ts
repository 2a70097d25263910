/** Ruby's syntax tree with places in the file that holds the code, for those who point at it or edit it. */
import { CallNode, type Node } from '@ruby/prism/src/nodes.js';
import { textOf, type Span } from '../../language';
import { codeOfErb } from '../erb';
import { nodesBelow, parseRuby } from './prism';

export interface PlacedRuby {
  /** Parents first. After a syntax error, as many as can be read. */
  readonly nodes: readonly Node[];
  readonly spanOf: (location: Node['location']) => Span;
}

/** Prism counts bytes and a span counts UTF-16 units. In ASCII they agree, and `_` may stand wherever a letter may. */
export const asAscii = (text: string): string =>
  text.replace(/^\uFEFF/, ' ').replace(/[\u0080-\uFFFF]/g, '_');

/** `ruby` is the text of `within`, less the characters at the ascending offsets `dropped`. */
function placed(ruby: string, { source, start }: Span, dropped: readonly number[] = []): PlacedRuby {
  const program = parseRuby(asAscii(ruby))?.program;
  const inFile = (offset: number): number =>
    start + dropped.reduce((at, gap) => (gap < at ? at + 1 : at), offset);
  return {
    nodes: program ? [...nodesBelow(program)] : [],
    spanOf: ({ startOffset, length }) => ({
      source,
      start: inFile(startOffset),
      end: inFile(startOffset + length),
    }),
  };
}

export const placedRuby = (code: Span): PlacedRuby => placed(textOf(code), code);

/** `quote` is that of the Puppet string in which the template is written, whose escapes are no part of the Ruby. */
export function placedErb(template: Span, quote?: string): PlacedRuby {
  const dropped: number[] = [];
  const text = textOf(template).replace(/\\(.)/g, (escape, escaped: string, offset: number) => {
    if (quote === undefined || (escaped !== quote && escaped !== '\\')) return escape;
    dropped.push(offset);
    return escaped;
  });
  return placed(codeOfErb(text), template, dropped);
}

/** The names that a template reads as if they were local variables, and that are none. */
export function bareNamesIn(template: Span): Span[] {
  const { nodes, spanOf } = placedErb(template);
  return nodes.flatMap((node) =>
    node instanceof CallNode && node.isVariableCall() ? spanOf(node.location) : [],
  );
}
