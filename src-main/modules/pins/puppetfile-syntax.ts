/** Reads a Puppetfile that is only a list of declarations, as nearly all are, without starting Ruby. */

export interface Argument {
  /** Symbols, numbers and booleans are given as their text. */
  text: string;
  /** Offsets in the file; absent where Ruby computed the value. */
  span?: { start: number; end: number };
  /** That of an option's key, with its colon or quotes. */
  keySpan?: { start: number; end: number };
}

export interface Call {
  name: string;
  args: Argument[];
  options: Map<string, Argument>;
  line: number;
}

interface Token {
  kind: 'value' | 'word' | 'label' | 'mark' | 'end';
  text: string;
  start: number;
  end: number;
  line: number;
}

const TOKEN = new RegExp(
  [
    /(?<skip>[ \t\r\uFEFF]+|#[^\n]*|forge\.cacheTtl[^\n]*)/,
    // g10k's own form, which is not Ruby.
    /forge\.baseUrl[ \t]+['"]?(?<forge>[^\s'"]+)['"]?/,
    /(?<end>[\n;])/,
    /'(?<single>[^'\\\n]*)'/,
    /"(?<double>[^"\\#\n]*)"/,
    /:(?<symbol>[a-z_][\w-]*)/,
    /(?<label>[a-z_]\w*):(?!:)/,
    /(?<literal>(?:true|false|\d+)\b)/,
    /(?<word>[a-z_]\w*)/,
    /(?<mark>=>|[,(){}])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);

const STATEMENTS = ['mod', 'forge', 'moduledir', 'exclusion', 'metadata', 'modulefile'];

function tokensOf(text: string): Token[] | undefined {
  const tokens: Token[] = [];
  let line = 1;
  for (let start = 0; start < text.length; start = TOKEN.lastIndex) {
    TOKEN.lastIndex = start;
    const match = TOKEN.exec(text);
    if (!match?.groups) return undefined;
    const { forge, single, double, symbol, literal, ...rest } = match.groups;
    const add = (kind: Token['kind'], text: string | undefined): void => {
      if (text !== undefined) tokens.push({ kind, text, start, end: TOKEN.lastIndex, line });
    };
    add('word', forge && 'forge');
    add('value', forge ?? single ?? double ?? symbol ?? literal);
    for (const kind of ['word', 'label', 'mark', 'end'] as const) add(kind, rest[kind]);
    if (match[0].endsWith('\n')) line++;
  }
  return tokens;
}

/** Splits at line ends that do not follow a comma or lie inside brackets, and drops the brackets. */
function statementsOf(tokens: Token[]): Token[][] | undefined {
  const statements: Token[][] = [];
  let current: Token[] = [];
  let depth = 0;
  for (const token of tokens) {
    const last = current.at(-1);
    if (token.kind === 'mark' && '(){}'.includes(token.text)) {
      depth += '({'.includes(token.text) ? 1 : -1;
    } else if (token.kind !== 'end') {
      if (current.push(token) === 1) statements.push(current);
    } else if (depth === 0 && last?.kind !== 'mark' && last?.kind !== 'label') {
      current = [];
    }
  }
  return depth === 0 && current.at(-1)?.kind !== 'mark' ? statements : undefined;
}

function callOf([head, ...tokens]: Token[]): Call | undefined {
  if (head?.kind !== 'word' || !STATEMENTS.includes(head.text)) return undefined;
  const call: Call = { name: head.text, args: [], options: new Map(), line: head.line };
  const isMark = (index: number, text: string): boolean =>
    tokens[index]?.kind === 'mark' && tokens[index].text === text;
  for (let index = 0; index < tokens.length; index += 2) {
    const first = tokens[index];
    const keyLength =
      first?.kind === 'label' ? 1 : first?.kind === 'value' && isMark(index + 1, '=>') ? 2 : 0;
    index += keyLength;
    const value = tokens[index];
    if (!first || value?.kind !== 'value' || (index + 1 < tokens.length && !isMark(index + 1, ',')))
      return undefined;
    const argument = { text: value.text, span: { start: value.start, end: value.end } };
    if (keyLength > 0)
      call.options.set(first.text, { ...argument, keySpan: { start: first.start, end: first.end } });
    else call.args.push(argument);
  }
  return call;
}

/** Undefined if the file is anything more than such a list. */
export function parsePlainPuppetfile(text: string): Call[] | undefined {
  const tokens = tokensOf(text);
  const calls = (tokens && statementsOf(tokens))?.map(callOf);
  return calls?.every((call) => call !== undefined) ? calls : undefined;
}

export interface Slip {
  line: number;
  message: string;
}

const isComma = (token: Token | undefined): boolean => token?.kind === 'mark' && token.text === ',';

/** Ruby's own words for these are no help: it takes a line that starts `:ref =>` for a pattern match. */
export function commaSlipIn(text: string): Slip | undefined {
  const tokens = tokensOf(text)?.filter(({ kind }) => kind !== 'end') ?? [];
  if (tokens.some(({ kind, text }) => kind === 'word' && !STATEMENTS.includes(text))) return undefined;
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1];
    const { line } = token;
    if (token.kind === 'value' && (next?.kind === 'value' || next?.kind === 'label'))
      return { line, message: `a comma is missing on line ${line}.` };
    if (isComma(token) && (!next || next.kind === 'word' || isComma(next)))
      return { line, message: `line ${line} has a comma too many.` };
  }
  return undefined;
}
