/**
 * Psych's parser, libyaml, accepts a few forms that the YAML specification forbids, and real data uses
 * them: a quoted string or a bracketed list continued at any indentation, an alias directly before
 * a colon, and a comment directly after a quote. This rewrites them to strict YAML of the same meaning,
 * on the same lines.
 */
export function toStrictYaml(text: string): string {
  const state = initialState();
  return text
    .split('\n')
    .map((line) => strictLine(line, state))
    .join('\n');
}

/** The offset of the first line that passes `test` and is not inside a quote, a bracket or a block scalar. */
function firstStructuralLine(text: string, test: (line: string) => boolean): number | undefined {
  const state = initialState();
  let offset = 0;
  for (const line of text.split('\n')) {
    const inBlock = state.blockIndent !== undefined && line.search(/[^ ]|$/) > state.blockIndent;
    if (!state.quote && state.depth === 0 && !inBlock && test(line)) return offset;
    strictLine(line, state);
    offset += line.length + 1;
  }
  return undefined;
}

/** libyaml refuses a tab at the start of a line, even of a blank line or a comment. */
export const leadingTabAt = (text: string): number | undefined =>
  text.includes('\n\t') ? firstStructuralLine(text, (line) => line.startsWith('\t')) : undefined;

/** Psych stops, without complaint, at a line that is indented less than the document's first. */
export function earlyEndAt(text: string): number | undefined {
  const first = /^(?!---|%)( *)[^\s#]/m.exec(text);
  const indent = first?.[1]?.length ?? 0;
  if (!first || indent === 0) return undefined;
  const end = firstStructuralLine(
    text.slice(first.index),
    (line) => /^ *[^\s#]/.test(line) && !/^(---|\.\.\.)/.test(line) && line.search(/\S/) < indent,
  );
  return end === undefined ? undefined : first.index + end;
}

const initialState = (): LineState => ({ quote: undefined, depth: 0, indent: 0, blockIndent: undefined });

interface LineState {
  quote: string | undefined;
  /** Of open brackets. */
  depth: number;
  /** Enough to be inside whatever opened the quote or bracket. */
  indent: number;
  /** Lines indented beyond this belong to a `|` or `>` scalar. */
  blockIndent: number | undefined;
}

const BLOCK_HEADER = /(?:^|\s)[|>][-+\d]{0,2}\s*(?:#.*)?\r?$/;
/** What may stand before a quote or bracket that opens a value, as opposed to one inside plain text. */
const BEFORE_VALUE = /(?:^\s*(?:[-?]\s+)*|:\s+)(?:[&!]\S*\s+)*$/;
const BEFORE_FLOW_VALUE = /(?:^|[[{,:])\s*(?:[&!]\S*\s+)*$/;
const LOOK_BEHIND = 200;

function strictLine(line: string, state: LineState): string {
  const indent = line.search(/\S/);
  if (indent === -1) return line;
  if (state.blockIndent !== undefined && indent > state.blockIndent) return line;
  state.blockIndent = undefined;
  if (state.quote || state.depth > 0) return ' '.repeat(state.indent) + scan(line, state);
  const strict = scan(line.replace(/^(\s*(?:-\s+)*\*[\w-]+):/, '$1 :'), state);
  state.indent = line.search(/[^\s-]|$/) + 1;
  if (!state.quote && state.depth === 0 && BLOCK_HEADER.test(line)) {
    state.blockIndent = line.includes(':') ? state.indent - 1 : indent;
  }
  return strict;
}

function scan(line: string, state: LineState): string {
  let closedAt = -1;
  for (let at = 0; at < line.length; at++) {
    const char = line.charAt(at);
    if (state.quote) {
      if (state.quote === '"' ? char === '\\' : line.startsWith("''", at)) at++;
      else if (char === state.quote) [state.quote, closedAt] = [undefined, at + 1];
    } else if (char === '#') {
      if (at === closedAt) return `${line.slice(0, at)} ${line.slice(at)}`;
      if (at === 0 || /\s/.test(line.charAt(at - 1))) break;
    } else if (state.depth > 0 && ']}'.includes(char)) {
      [state.depth, closedAt] = [state.depth - 1, at + 1];
    } else if (`"'[{`.includes(char) && opensValue(line, at, state)) {
      if (`"'`.includes(char)) state.quote = char;
      else state.depth++;
    }
  }
  return line;
}

const opensValue = (line: string, at: number, { depth }: LineState): boolean =>
  (depth > 0 ? BEFORE_FLOW_VALUE : BEFORE_VALUE).test(line.slice(Math.max(at - LOOK_BEHIND, 0), at));
