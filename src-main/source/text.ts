/**
 * Text as Puppet has it. Puppet never asks what encoding a file has: its strings are Ruby's, bytes that are called
 * UTF-8 and need not be. Each byte that is not is held as a lone surrogate, as Python holds it. No UTF-8 gives one.
 */
import { isUtf8 } from 'node:buffer';

const RAW_BYTE_BASE = 0xdc00;
const RAW_BYTES = /([\udc80-\udcff]+)/u;

export const BYTE_ORDER_MARK = '\ufeff';

/** Loses nothing, not even a byte order mark: `bytesOfString` gives the same bytes back. */
export function stringOfBytes(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isUtf8(buffer)) return buffer.toString();
  return buffer.toString('latin1').replace(/[\x80-\xff][\x80-\xbf]*/g, (run, start: number) => {
    const part = buffer.subarray(start, start + run.length);
    return isUtf8(part) ? part.toString() : Array.from(part, rawByte).join('');
  });
}

const rawByte = (byte: number): string => String.fromCharCode(RAW_BYTE_BASE + byte);

export function bytesOfString(text: string): Buffer {
  if (!RAW_BYTES.test(text)) return Buffer.from(text);
  // Latin-1 keeps the low byte of each character.
  return Buffer.concat(
    text.split(RAW_BYTES).map((part, index) => Buffer.from(part, index % 2 === 0 ? 'utf8' : 'latin1')),
  );
}

/** The offset of the first byte that is not UTF-8, for the readers that insist on it. */
export const invalidByteAt = (text: string): number | undefined => RAW_BYTES.exec(text)?.index;

export const withoutMark = (text: string): string =>
  text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;

export const hasUtf16Mark = (text: string): boolean => /^(?:\udcff\udcfe|\udcfe\udcff)/.test(text);

/** What to say of a text in which `invalidByteAt` found something at `offset`. */
export function whyNotUtf8(text: string, offset: number): string {
  const byte = (text.charCodeAt(offset) - RAW_BYTE_BASE).toString(16).toUpperCase();
  const cause = hasUtf16Mark(text) ? 'this file is UTF-16' : `the byte 0x${byte} is not UTF-8`;
  return `${cause}, which Puppet refuses; save the file as UTF-8`;
}
