/** PostgreSQL's regular expressions, as JavaScript's. */
import { attempt } from '../../storage/disk-errors';
import { Refusal, Unsupported } from './errors';

const WORD = String.raw`[\p{L}\p{N}_]`;
const WORD_START = `(?<!${WORD})(?=${WORD})`;
const WORD_END = `(?<=${WORD})(?!${WORD})`;

const CONSTRAINTS: Readonly<Record<string, string>> = {
  A: '^',
  Z: '$',
  m: WORD_START,
  M: WORD_END,
  y: `(?:${WORD_START}|${WORD_END})`,
  Y: `(?!${WORD_START}|${WORD_END})`,
  w: WORD,
  W: `(?:(?!${WORD}).)`,
};

/** These mean the same inside brackets. `\b` is a backspace, and no word boundary. */
const CHARACTERS: Readonly<Record<string, string>> = {
  ...Object.fromEntries([...'dDsSfnrtv'].map((letter) => [letter, `\\${letter}`])),
  a: String.raw`\x07`,
  b: String.raw`\x08`,
  B: String.raw`\\`,
  e: String.raw`\x1b`,
};

const CLASSES: Readonly<Record<string, string>> = {
  alnum: String.raw`\p{L}0-9`,
  alpha: String.raw`\p{L}`,
  blank: String.raw` \t`,
  digit: '0-9',
  lower: String.raw`\p{Ll}`,
  space: String.raw`\s`,
  upper: String.raw`\p{Lu}`,
  word: WORD.slice(1, -1),
  xdigit: '0-9A-Fa-f',
};

const TOKEN = /\\.?|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|\(\?(?:[:=!]|<[=!])?|./gsu;

const literal = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

function escaped(token: string): string {
  const character = token.slice(1);
  if (/^[\dcuUx]$/.test(character)) throw new Unsupported(`${token} in a regular expression`);
  if (!/^[a-z]?$/i.test(character)) return literal(character);
  // What is left cannot be read by either engine.
  return CHARACTERS[character] ?? '\\?(';
}

function bracketed(token: string): string {
  const start = token.startsWith('[^') ? '[^' : '[';
  const inner = token
    .slice(start.length, -1)
    .replace(/\[:(\w+):\]|\[[.=:]|\\.|[[\]]/gsu, (part, name?: string) => {
      if (part.length === 1) return literal(part);
      if (part === '\\w') return WORD.slice(1, -1);
      if (/^\\[^a-z]$/iu.test(part) || Object.hasOwn(CHARACTERS, part.slice(1))) return escaped(part);
      if (name !== undefined && Object.hasOwn(CLASSES, name)) return CLASSES[name] ?? '';
      throw new Unsupported(`${part} in a regular expression's brackets`);
    });
  return `${start}${inner}]`;
}

function translated(token: string, at: number, source: string): string {
  if (token === '(?') throw new Unsupported('options or comments inside a regular expression');
  if (token.startsWith('\\')) return CONSTRAINTS[token.slice(1)] ?? escaped(token);
  if (token.startsWith('[') && token.length > 2) return bracketed(token);
  const isLiteral = token === '}' || token === ']' || (token === '{' && !/\d/.test(source.charAt(at + 1)));
  return isLiteral ? literal(token) : token;
}

/** Throws `Refusal` or `Unsupported`. */
export function regexOf(pattern: string): RegExp {
  if (pattern.startsWith('***')) throw new Unsupported('a director in a regular expression');
  const ignoresCase = pattern.startsWith('(?i)');
  const source = pattern.slice(ignoresCase ? 4 : 0).replace(TOKEN, translated);
  const regex = attempt(() => new RegExp(source, ignoresCase ? 'sui' : 'su'));
  if (!regex) throw new Refusal(`'${pattern}' is not a regular expression that PostgreSQL takes`);
  return regex;
}
