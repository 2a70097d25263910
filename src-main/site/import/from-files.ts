/** PuppetDB's saved answers, catalogs as Puppet writes them, and the facts and nodes that a server caches. */
import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { FailureError } from '../../../src-shared/failure';
import { writeJson } from '../../../src-shared/json';
import type { ImportProgress } from '../../../src-shared/site';
import { HieraError, parseYaml } from '../../hiera';
import { SourceFile } from '../../language';
import { savedText } from '../../source/saved-text';
import { attempt, errorCodeOf } from '../../storage/disk-errors';
import { isHash, PuppetError, toOrderedJson } from '../../values';
import type { Draft } from '../snapshots';
import { Intake } from './intake';
import { MalformedRows, rowsIn } from './rows';

const SAVED_FILE = /^[^.].*\.(json|ya?ml)$/i;
/** Only a list of rows is read as a stream. */
const LARGEST_DOCUMENT = 256 * 2 ** 20;

function filesAt(path: string): string[] {
  const stats = attempt(() => statSync(path));
  if (!stats) throw new FailureError('no-such-file', `There is no file or folder ${path}.`);
  if (stats.isFile()) return [path];
  const entries = attempt(() => readdirSync(path, { withFileTypes: true }));
  if (!entries)
    throw new FailureError('no-such-file', `${path} is neither a file nor a folder that can be read.`);
  return entries
    .filter((entry) => (entry.isDirectory() ? !entry.name.startsWith('.') : SAVED_FILE.test(entry.name)))
    .flatMap(({ name }) => filesAt(join(path, name)))
    .sort();
}

/** A list starts with an ASCII character, so its first bytes tell the encoding. Undefined if it is no list. */
async function encodingOfList(file: string): Promise<string | undefined> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(256)).finally(() => handle.close());
  return ['utf-16le', 'utf-16be', 'utf-8'].find((encoding) => /^\s*\[/.test(iconv.decode(buffer, encoding)));
}

async function* decoded(file: string, encoding: string, signal: AbortSignal): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  for await (const bytes of createReadStream(file, { signal })) {
    const text = attempt(() => decoder.decode(bytes as Buffer, { stream: true }));
    if (text === undefined)
      throw new MalformedRows(
        `is not valid ${encoding.toUpperCase()}. It may have been saved in another encoding`,
      );
    yield text;
  }
}

/** As JSON text. */
function documentIn(file: string): string {
  if (statSync(file).size > LARGEST_DOCUMENT) throw new MalformedRows('is a document of more than 256 MB');
  const text = savedText(readFileSync(file));
  if (/^\s*\{/.test(text)) return text;
  try {
    const { value } = parseYaml(new SourceFile(file, text));
    if (isHash(value)) return writeJson(toOrderedJson(value));
  } catch (error) {
    if (!(error instanceof HieraError || error instanceof PuppetError)) throw error;
  }
  throw new MalformedRows(text.trim() === '' ? 'is empty' : "is neither PuppetDB's JSON nor Puppet's YAML");
}

/** Fails with `no-such-file` or `bad-import`. */
export async function importFiles(
  paths: readonly string[],
  draft: Draft,
  progress: (progress: ImportProgress) => void,
  signal: AbortSignal,
): Promise<void> {
  const files = paths.flatMap(filesAt);
  const intake = new Intake(draft);
  for (const [done, file] of files.entries()) {
    signal.throwIfAborted();
    progress({ stage: 'files', done, total: files.length });
    try {
      const encoding = await encodingOfList(file);
      if (encoding === undefined) intake.take(documentIn(file));
      else for await (const row of rowsIn(decoded(file, encoding, signal))) intake.take(row);
    } catch (error) {
      if (errorCodeOf(error) === 'EACCES') throw new FailureError('no-such-file', `${file} cannot be read.`);
      throw error instanceof MalformedRows
        ? new FailureError('bad-import', `${file} ${error.message}.`)
        : error;
    }
  }
  intake.finish();
}
