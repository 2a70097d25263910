import { hasUtf16Mark, invalidByteAt, whyNotUtf8 } from '../../source';
import type { Grammar } from '../grammar';
import type { Problem } from '../problem';
import type { SourceFile, Span } from '../span';
import { hasMoreCode, scanCode } from './code';
import { Scanner } from './scanner';
import { scanTemplateText } from './template';
import type { Token } from './token';

export type FileKind = 'manifest' | 'template';

export interface Tokens {
  /** In the order of the text, except that a heredoc's body comes straight after its marker. */
  readonly tokens: readonly Token[];
  readonly comments: readonly Span[];
  readonly problems: readonly Problem[];
}

export function tokenize(source: SourceFile, grammar: Grammar, kind: FileKind): Tokens {
  const scanner = new Scanner(source, grammar);
  const isUtf16 = hasUtf16Mark(source.text);
  const invalid = grammar.requiresUtf8 || isUtf16 ? invalidByteAt(source.text) : undefined;
  if (invalid !== undefined)
    scanner.report(invalid, invalid + 1, `Wrong encoding: ${whyNotUtf8(source.text, invalid)}`);
  if (isUtf16) scanner.position = scanner.limit;
  if (source.text.startsWith('\ufeff')) {
    scanner.report(0, 1, 'Puppet refuses a file that begins with a byte order mark (BOM)');
    scanner.position = 1;
  }
  if (kind === 'template') scanTemplateText(scanner, false);
  while (hasMoreCode(scanner)) scanCode(scanner);
  if (scanner.tag) {
    const { start } = scanner.tag;
    scanner.reportUnclosed(
      scanner.limit,
      scanner.span(start, start + 2),
      "Unbalanced EPP tag: no '%>' closes the last '<%'",
    );
  }
  return scanner;
}
