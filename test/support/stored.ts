import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const storedFiles = (home: string) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

export const isResult = (file: string) => file.includes(`${sep}results${sep}`);

/** A result is packed, and V8 writes its strings with one byte or two to a character. */
export const storedText = (file: string) =>
  isResult(file)
    ? gunzipSync(readFileSync(file)).toString('latin1').replaceAll('\0', '')
    : readFileSync(file, 'utf8');
