import { once } from 'node:events';
import type { Place } from '../../../src-shared/diagnostic';

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36, plain: 0 };
export type Style = Exclude<keyof typeof STYLES, 'plain'>;

/** Styles travel as Unicode noncharacters, so that escapes can be added after the text has been made safe. */
const FIRST_MARK = 0xfdd0;
const MARKS = /[\ufdd0-\ufdd6]/g;
const markOf = (style: keyof typeof STYLES): string =>
  String.fromCharCode(FIRST_MARK + Object.keys(STYLES).indexOf(style));

/** Control characters other than tab and line feed, and those that reorder text on screen. */
const UNSAFE = /[^\t\n\x20-\x7e\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Colours text for `print` and `note`, if they write to a terminal. */
export const paint = (style: Style, text: string): string => markOf(style) + text + markOf('plain');

function forTerminal(text: string, stream: NodeJS.WriteStream): string {
  const coloured = stream.isTTY && stream.hasColors();
  const escapeOf = (mark: string): string =>
    `\x1b[${Object.values(STYLES)[mark.charCodeAt(0) - FIRST_MARK]}m`;
  return text.replace(UNSAFE, escaped).replace(MARKS, (mark) => (coloured ? escapeOf(mark) : ''));
}

/** A result, as a line of standard output. Control characters from a codebase are shown, not obeyed. */
export function print(text: string): void {
  process.stdout.write(`${forTerminal(text, process.stdout)}\n`);
}

/** JSON text, as a line of standard output. Escaping a character leaves its meaning as it was. */
export async function printJson(json: string): Promise<void> {
  if (!process.stdout.write(`${json.replace(UNSAFE, escaped)}\n`)) await once(process.stdout, 'drain');
}

/** Progress or a message, as a line of standard error. */
export function note(text: string): void {
  process.stderr.write(`${forTerminal(text, process.stderr)}\n`);
}

/** Replaces the last line of a terminal. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** `file:line:column`, as far as it is known. */
export const placeText = ({ file, line, column }: Place): string =>
  [file, line, column].filter((part) => part !== undefined).join(':');
