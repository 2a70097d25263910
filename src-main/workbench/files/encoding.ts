import { isUtf8 } from 'node:buffer';
import { diffArrays } from 'diff';
import type { FileText } from '../../../src-shared/api/files';
import { FailureError } from '../../../src-shared/failure';

export type Encoding = FileText['encoding'];

const BOM = '\uFEFF';
const BINARY_PROBE_BYTES = 8000;

function encodingOf(buffer: Buffer): Encoding | undefined {
  const start = buffer.toString('hex', 0, 3);
  const evenLength = buffer.length % 2 === 0;
  if (evenLength && start.startsWith('fffe')) return 'utf-16le';
  if (evenLength && start.startsWith('feff')) return 'utf-16be';
  if (buffer.subarray(0, BINARY_PROBE_BYTES).includes(0)) return undefined;
  if (!isUtf8(buffer)) return 'latin1';
  return start === 'efbbbf' ? 'utf-8-bom' : 'utf-8';
}

/** Undefined for a binary file. Encoding the text again gives the same bytes. */
export function decodeFile(bytes: Uint8Array): { text: string; encoding: Encoding } | undefined {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const encoding = encodingOf(buffer);
  switch (encoding) {
    case undefined:
      return undefined;
    case 'utf-8':
    case 'latin1':
      return { encoding, text: buffer.toString(encoding) };
    case 'utf-8-bom':
      return { encoding, text: buffer.toString('utf8', 3) };
    case 'utf-16le':
      return { encoding, text: buffer.toString('utf16le', 2) };
    case 'utf-16be':
      return { encoding, text: Buffer.from(buffer).swap16().toString('utf16le', 2) };
  }
}

export function encodeFile(path: string, text: string, encoding: Encoding): Buffer {
  switch (encoding) {
    case 'utf-8':
      return Buffer.from(text);
    case 'utf-8-bom':
      return Buffer.from(BOM + text);
    case 'utf-16le':
      return Buffer.from(BOM + text, 'utf16le');
    case 'utf-16be':
      return Buffer.from(BOM + text, 'utf16le').swap16();
    case 'latin1':
      return encodeLatin1(path, text);
  }
}

function encodeLatin1(path: string, text: string): Buffer {
  const stray = /[\u{100}-\u{10ffff}]/u.exec(text);
  if (!stray) return Buffer.from(text, 'latin1');
  const line = text.slice(0, stray.index).split('\n').length;
  throw new FailureError(
    'not-encodable',
    `${path} is Latin-1, which cannot hold the '${stray[0]}' on line ${line}.`,
  );
}

/** Gives `text` the line ends of `original`. In a mixed file each unchanged line keeps its own. */
export function withLineEndsOf(original: string, text: string): string {
  const ends = original.match(/\r?\n/g) ?? [];
  const crlfCount = ends.filter((end) => end === '\r\n').length;
  const usual = crlfCount * 2 > ends.length ? '\r\n' : '\n';
  const lines = text.split(/\r?\n/);
  if (ends.length === 0) return text;
  if (crlfCount === 0 || crlfCount === ends.length) return lines.join(usual);

  const newEnds: string[] = [];
  let oldLine = 0;
  for (const { added, removed, count } of diffArrays(original.split(/\r?\n/), lines)) {
    for (let step = 0; step < count && !removed; step++)
      newEnds.push((!added && ends[oldLine + step]) || usual);
    if (!added) oldLine += count;
  }
  return lines.map((line, index) => (index < lines.length - 1 ? line + newEnds[index] : line)).join('');
}
