import { isBlank, type Scanner } from './scanner';
import { scanText, type TextStyle } from './strings';

const MARKER = /@\(([^:/\r\n)]+)(?::[ \t]*([a-z][\w+]+)[ \t]*)?(?:\/([\w$]*)[ \t]*)?\)/y;
const ALL_ESCAPES = 'trnsuL$';

interface Marker {
  readonly end: number;
  readonly tag: string;
  readonly syntax: string;
  readonly style: TextStyle;
}

interface Body {
  readonly start: number;
  readonly end: number;
  readonly margin: string;
  /** The start of the line below the end tag. */
  readonly after: number;
}

/** Emits the marker, then the body from the lines below, and comes back to the rest of the marker's line. */
export function scanHeredoc(scanner: Scanner): void {
  const start = scanner.position;
  const marker = readMarker(scanner);
  if (!marker) {
    scanner.report(start, start + 2, 'A heredoc must begin like @(END), @("END":json) or @(END/L)');
    return scanner.emit('string', scanner.endOfLine(start), '');
  }
  const bodyStart = scanner.afterHeredocs ?? scanner.endOfLine(marker.end) + 1;
  const body = findBody(scanner, marker, bodyStart);
  if (!body) {
    const message = `Heredoc without an end: no later line ends with '${marker.tag}'`;
    scanner.reportUnclosed(bodyStart, scanner.span(start, marker.end), message);
    return scanner.emit('string', marker.end, '');
  }
  scanner.emit('heredoc', marker.end, marker.syntax);

  const { limit, margin } = scanner;
  Object.assign(scanner, {
    position: body.start,
    limit: body.end,
    margin: body.margin,
    afterHeredocs: undefined,
  });
  scanText(scanner, marker.style);
  Object.assign(scanner, { position: marker.end, limit, margin, afterHeredocs: body.after });
}

function readMarker(scanner: Scanner): Marker | undefined {
  MARKER.lastIndex = scanner.position;
  const match = MARKER.exec(scanner.text);
  if (!match) return undefined;
  const [, written = '', syntax = '', flags] = match;
  const end = MARKER.lastIndex;
  const quoted = /^"(.*)"$/.exec(written.trim());
  const tag = (quoted?.[1] ?? written).trim();
  if (tag === '') return undefined;
  const escapes = flags === undefined ? '' : readEscapes(scanner, flags || ALL_ESCAPES, end);
  return { end, tag, syntax, style: { quote: '', escapes, interpolates: quoted !== null } };
}

function readEscapes(scanner: Scanner, flags: string, markerEnd: number): string {
  const letters = [...flags];
  if (new Set(letters).size < letters.length || letters.some((letter) => !ALL_ESCAPES.includes(letter))) {
    const message = `A heredoc's escapes are any of t, r, n, s, u, L and $, each at most once; found '${flags}'`;
    scanner.report(scanner.position, markerEnd, message);
  }
  return `\\${flags.replace('L', 'L\n')}`;
}

function findBody(scanner: Scanner, marker: Marker, start: number): Body | undefined {
  const { text, limit } = scanner;
  for (let line = start; line < limit;) {
    const lineEnd = scanner.endOfLine(line);
    const ending = readEndTag(text.slice(line, lineEnd), marker.tag);
    if (ending) {
      const lastBreak = ending.dropsLastBreak ? (text[line - 2] === '\r' ? 2 : 1) : 0;
      const end = Math.max(start, line - lastBreak);
      return { start, end, margin: ending.margin, after: Math.min(lineEnd + 1, limit) };
    }
    line = lineEnd + 1;
  }
  return undefined;
}

/** Puppet looks only at how a line ends, so any line whose last text is the tag closes the heredoc. */
function readEndTag(line: string, tag: string): { margin: string; dropsLastBreak: boolean } | undefined {
  const beforeBlanks = (from: number): number => {
    while (isBlank(line[from - 1])) from -= 1;
    return from;
  };
  const tagEnd = beforeBlanks(line.endsWith('\r') ? line.length - 1 : line.length);
  if (!line.endsWith(tag, tagEnd)) return undefined;

  let at = beforeBlanks(tagEnd - tag.length);
  const dropsLastBreak = line[at - 1] === '-';
  if (dropsLastBreak) at = beforeBlanks(at - 1);
  const margin = line[at - 1] === '|' ? line.slice(beforeBlanks(at - 1), at - 1) : '';
  return { margin, dropsLastBreak };
}
