import type { Scanner } from './scanner';

const REST_OF_LINE = /[ \t]*\r?\n?/y;
const COMMENT_END = /[^%]%>/g;

/** If the position is at the `%>` or `-%>` of an open tag, reads it and the text that follows. */
export function closeTag(scanner: Scanner): boolean {
  const { tag, text, position } = scanner;
  const closer = text[position] === '-' ? '-%>' : '%>';
  if (!tag || scanner.stringDepth > 0 || !text.startsWith(closer, position)) return false;
  if (tag.renders) scanner.emit('%>', position + closer.length, closer);
  else scanner.position += closer.length;
  scanTemplateText(scanner, closer === '-%>');
  return true;
}

/** Reads literal text, and any comments in it, up to the next tag of code. */
export function scanTemplateText(scanner: Scanner, trimsStart: boolean): void {
  const { text, limit } = scanner;
  scanner.tag = undefined;
  scanner.atLineStart = false;
  let output = '';
  let at = scanner.position;
  while (at < limit) {
    if (trimsStart) at += scanner.match(REST_OF_LINE, at)?.length ?? 0;
    trimsStart = false;
    const found = text.indexOf('<%', at);
    const open = found === -1 ? limit : found;
    output += text.slice(at, open).replaceAll('%%>', '%>');
    if (open === limit) return scanner.emit('render-text', limit, output);

    const flavour = text[open + 2];
    if (flavour === '%') {
      output += '<%';
      at = open + 3;
    } else if (flavour === '#') {
      at = skipComment(scanner, open);
      if (text[open + 3] === '-' || scanner.grammar.commentsTrimBlanks)
        output = withoutTrailingBlanks(output);
      trimsStart = text.endsWith('-%>', at);
    } else {
      return openTag(scanner, open, flavour === '-' ? withoutTrailingBlanks(output) : output);
    }
  }
  // Puppet drops the text before a comment or a `<%%` that is the very last thing in a template.
  scanner.position = limit;
}

function openTag(scanner: Scanner, open: number, textBefore: string): void {
  const flavour = scanner.text[open + 2];
  if (textBefore !== '') scanner.emit('render-text', open, textBefore);
  scanner.tag = { start: open, renders: flavour === '=' };
  scanner.position = open;
  if (flavour === '=') scanner.emit('<%=', open + 3, '<%=');
  else scanner.position += flavour === '-' ? 3 : 2;
}

function skipComment(scanner: Scanner, open: number): number {
  COMMENT_END.lastIndex = open + 2;
  const isClosed = COMMENT_END.test(scanner.text);
  if (!isClosed) scanner.report(open, open + 3, "Unclosed comment: no '%>' follows this '<%#'");
  const end = isClosed ? COMMENT_END.lastIndex : scanner.limit;
  scanner.comments.push(scanner.span(open, end));
  return end;
}

function withoutTrailingBlanks(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ' || text[end - 1] === '\t') end -= 1;
  return text.slice(0, end);
}
