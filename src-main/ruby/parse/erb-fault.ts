import { SourceFile, type Span } from '../../language';
import { codeOfErb, translateErb } from '../erb';
import { asAscii } from './placed';
import { parseRuby } from './prism';

export interface SyntaxFault {
  readonly message: string;
  readonly span: Span;
}

/**
 * Why a template is not Ruby. The verdict is on the code that would run. The words and the place come from the
 * tags alone where they can, since an error in the former is apt to be blamed on what was wrapped around it.
 */
export function erbFault(source: SourceFile): SyntaxFault | undefined {
  const { ruby, constant } = translateErb(source.text);
  const inWhole = constant === undefined ? parseRuby(ruby)?.firstError : undefined;
  if (!inWhole) return undefined;
  const inTags = parseRuby(asAscii(codeOfErb(source.text)))?.firstError;
  if (inTags) {
    const start = Math.min(inTags.location.startOffset, source.text.length);
    return { message: inTags.message, span: { source, start, end: start + inTags.location.length } };
  }
  const bytes = new SourceFile(source.path, Buffer.from(ruby).toString('latin1'));
  const line = bytes.lineAt(inWhole.location.startOffset);
  return {
    message: inWhole.message,
    span: { source, start: source.lineStart(line), end: source.lineEnd(line) },
  };
}
