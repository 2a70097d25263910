import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { inflateRawSync } from 'node:zlib';

export const storedFiles = (home: string) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

export const isResult = (file: string) => file.includes(`${sep}results${sep}`);

const GZIP = Buffer.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0);

/** With all that is packed inside it. V8 writes a string with one byte or two to a character. */
function unpacked(packed: Buffer): string {
  // Past the header, so that what follows the stream is let be.
  const bytes = inflateRawSync(packed.subarray(10));
  let text = bytes.toString('latin1').replaceAll('\0', '');
  for (let at = bytes.indexOf(GZIP); at >= 0; at = bytes.indexOf(GZIP, at + 1))
    text += unpacked(bytes.subarray(at));
  return text;
}

export const storedText = (file: string) =>
  isResult(file) ? unpacked(readFileSync(file)) : readFileSync(file, 'utf8');
