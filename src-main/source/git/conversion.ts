/** What git does to a file between its objects and a work tree, as gitattributes(5) describes it. Filters are left out. */
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import iconv from 'iconv-lite';
import type { Attributes } from './attributes';

/** `core.autocrlf` and `core.eol` of one machine. */
export interface LineEndSettings {
  /** Whether a file that no attribute speaks of is treated as `text=auto`. */
  detectsText: boolean;
  prefersCrlf: boolean;
}

/** Git's defaults on Linux. */
export const SERVER: LineEndSettings = { detectsText: false, prefersCrlf: false };

export interface Conversion {
  /** `auto` converts only what looks like text. */
  text: boolean | 'auto';
  writesCrlf: boolean;
  expandsId: boolean;
  encoding: string | undefined;
  isInLfs: boolean;
  /** Git writes the file without looking at all of it first. */
  isStreamed: boolean;
}

export type ObjectFormat = 'sha1' | 'sha256';

export const objectFormatOf = (id: string): ObjectFormat => (id.length === 64 ? 'sha256' : 'sha1');

export const blobIdOf = (bytes: Uint8Array, format: ObjectFormat): string =>
  createHash(format).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

export function conversionOf(attributes: Attributes = {}, settings = SERVER): Conversion {
  const { text, crlf, eol, ident, filter, 'working-tree-encoding': encoding = '' } = attributes;
  const declared = [text, crlf].find((value = '') => ['set', 'unset', 'auto', 'input'].includes(value));
  const lineEnd = eol === 'lf' || eol === 'crlf' ? eol : declared === 'input' ? 'lf' : undefined;
  const isDetected = declared === 'auto' || (!declared && !lineEnd && settings.detectsText);
  const isText = declared !== 'unset' && (declared ?? lineEnd) !== undefined;
  const isRecoded = !/^(|set|unset|utf-?8)$/i.test(encoding);
  const keepsLf = lineEnd === 'lf' || (!declared && !lineEnd && !settings.prefersCrlf);
  return {
    text: isDetected ? 'auto' : isText,
    writesCrlf: (isDetected || isText) && (lineEnd ? lineEnd === 'crlf' : settings.prefersCrlf),
    expandsId: ident === 'set',
    encoding: isRecoded ? encoding : undefined,
    isInLfs: filter === 'lfs',
    isStreamed: !isRecoded && (!isDetected || keepsLf),
  };
}

export const changesOnCheckout = ({ writesCrlf, expandsId, encoding, isInLfs }: Conversion): boolean =>
  writesCrlf || expandsId || encoding !== undefined || isInLfs;

/** One character for each byte. */
const charactersOf = (bytes: Uint8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');

const ID = /\$Id(?::([^$\n]*))?\$/g;
/** While streaming, git passes over the character that spoils a match, and so misses `$$Id$`. */
const STREAMED_ID = /\$Id(?::([^$\n]*))?\$|\$(?:Id?)?./gs;
/** Such as CVS wrote. A checkout leaves it alone. */
const FOREIGN_ID = /. ./s;

/** The file that a checkout makes of a blob. */
export function checkedOut(blob: Uint8Array, conversion: Conversion, format: ObjectFormat): Uint8Array {
  if (!changesOnCheckout(conversion)) return blob;
  let text = charactersOf(blob);
  if (conversion.expandsId) {
    const expanded = `$Id: ${blobIdOf(blob, format)} $`;
    text = text.replace(conversion.isStreamed ? STREAMED_ID : ID, (whole, value: string = '') =>
      /^\$Id.*\$$/s.test(whole) && !FOREIGN_ID.test(value) ? expanded : whole,
    );
  }
  if (conversion.writesCrlf && (conversion.text === true || !(text.includes('\r') || looksBinary(text))))
    text = text.replace(/\r?\n/g, '\r\n');
  return encoded(Buffer.from(text, 'latin1'), conversion.encoding);
}

/** The blob that `git add` makes of a file. `staged` is the blob that it replaces. */
export function checkedIn(file: Uint8Array, conversion: Conversion, staged?: Uint8Array): Uint8Array {
  let text = charactersOf(decoded(file, conversion.encoding));
  const losesCrlf =
    conversion.text === 'auto' ? !looksBinary(text) && !(staged && isCrlfText(staged)) : conversion.text;
  if (losesCrlf) text = text.replaceAll('\r\n', '\n');
  if (conversion.expandsId) text = text.replace(ID, () => '$Id$');
  return Buffer.from(text, 'latin1');
}

function isCrlfText(bytes: Uint8Array): boolean {
  const text = charactersOf(bytes);
  return text.includes('\r\n') && !looksBinary(text);
}

const PRINTABLE_CONTROLS = '\b\t\f\x1b';
const END_OF_FILE = '\x1a';

/** A NUL, a lone CR, or more than one control character for every 128 others. */
function looksBinary(text: string): boolean {
  if (/\0|\r(?!\n)/.test(text)) return true;
  let [printable, controls] = [0, text.endsWith(END_OF_FILE) ? -1 : 0];
  for (const character of text) {
    if (character === '\r' || character === '\n') continue;
    if (character === '\x7f' || (character < ' ' && !PRINTABLE_CONTROLS.includes(character))) controls++;
    else printable++;
  }
  return printable >> 7 < controls;
}

/** Git's own names for UTF-16 with a byte order mark end so. */
const MARKED = /-BOM$/i;

/** Git writes a file as it is stored if it cannot be encoded. */
function encoded(utf8: Buffer, encoding: string | undefined): Uint8Array {
  const name = encoding?.replace(MARKED, '') ?? '';
  if (utf8.length === 0 || !iconv.encodingExists(name) || !isUtf8(utf8)) return utf8;
  const text = utf8.toString();
  const bytes = iconv.encode(text, name, name === encoding ? {} : { addBOM: true });
  return iconv.decode(bytes, name) === text ? bytes : utf8;
}

function decoded(file: Uint8Array, encoding: string | undefined): Uint8Array {
  const name = encoding?.replace(MARKED, '') ?? '';
  return iconv.encodingExists(name) ? Buffer.from(iconv.decode(file, name)) : file;
}
