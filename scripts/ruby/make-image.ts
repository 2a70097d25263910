import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import {
  type GuestFiles,
  LIBRARY_ROOT,
  NO_FILES,
  PackedFiles,
  withLibrary,
} from '../../src-main/ruby/sandbox/guest-files';
import { compileModule } from '../../src-main/ruby/sandbox/engine';
import { IMAGE_FILES, type ImageManifest } from '../../src-main/ruby/sandbox/image';
import { Interpreter, type Listener } from '../../src-main/ruby/sandbox/interpreter';
import { RUBY_LIMITS } from '../../src-main/ruby/sandbox/limits';
import { takeSnapshot } from '../../src-main/ruby/sandbox/snapshot';
import { rewriteModule } from './rewrite-module';

const STAND_IN_ROOT = `${LIBRARY_ROOT}/stand-in`;
const STANDARD_ROOT = `${LIBRARY_ROOT}/standard`;

/** Ruby is to collect garbage by itself only as a last resort. `Catwalk::Garbage` says why. */
const GC_SETTINGS = [
  ...[3_200_000, 1_600_000, 800_000, 400_000, 200_000].map(
    (slots, pool) => `RUBY_GC_HEAP_${pool}_INIT_SLOTS=${slots}`,
  ),
  ...['MALLOC_LIMIT', 'MALLOC_LIMIT_MAX', 'OLDMALLOC_LIMIT', 'OLDMALLOC_LIMIT_MAX'].map(
    (name) => `RUBY_GC_${name}=${128 * 1024 * 1024}`,
  ),
];

const RESERVE_BYTES = 160 * 1024 * 1024;

interface Folders {
  /** The `dist` folder of the ruby.wasm package. */
  readonly distribution: string;
  readonly standIn: string;
  readonly target: string;
}

export function makeImage({ distribution, standIn, target }: Folders): void {
  const files = new Map([...standardLibrary(distribution), ...standInFiles(standIn)]);
  const pack = Buffer.concat([...files.values()]);
  let end = 0;
  const index: ImageManifest['library'] = Object.fromEntries(
    [...files].map(([path, { length }]) => [path, [(end += length) - length, length]]),
  );

  // The build without a library inside it makes a snapshot of half the size.
  const module = readFileSync(join(distribution, 'ruby.wasm'));
  const ruby = boot(
    module,
    new PackedFiles(index, (offset, length) => pack.subarray(offset, offset + length)),
  );
  evaluate(ruby, `$LOAD_PATH.replace(%w[${STAND_IN_ROOT} ${STANDARD_ROOT}])`);
  const receiver = evaluate(ruby, `require 'catwalk'; Catwalk::Server`);
  const method = ruby.call('rb-intern', ...cString(ruby, 'serve'));
  reserveMemory(ruby);
  const { bytes, memoryBytes, extents } = takeSnapshot(ruby);
  const manifest: ImageManifest = { memoryBytes, extents, entry: { receiver, method }, library: index };

  writeFileSync(join(target, IMAGE_FILES.module), rewriteModule(module, RUBY_LIMITS.memoryBytes));
  writeFileSync(join(target, IMAGE_FILES.memory), bytes);
  writeFileSync(join(target, IMAGE_FILES.library), pack);
  writeFileSync(join(target, IMAGE_FILES.manifest), JSON.stringify(manifest));
  for (const notice of ['LICENSE', 'NOTICE']) copyFileSync(join(distribution, notice), join(target, notice));
}

/** Memory cannot shrink, so an interpreter is reusable only while it has not had to ask for more. */
function reserveMemory(ruby: Interpreter): void {
  const block = ruby.call('cabi_realloc', 0, 0, 4, RESERVE_BYTES);
  ruby.call('cabi_realloc', block, RESERVE_BYTES, 4, 1);
}

/** The library exists only inside the larger build, so Ruby itself has to read it out. */
function standardLibrary(distribution: string): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  const ruby = boot(readFileSync(join(distribution, 'ruby+stdlib.wasm')), NO_FILES, (message) => {
    const split = message.indexOf(0);
    files.set(
      `${STANDARD_ROOT}/${message.toString('utf8', 0, split)}`,
      Buffer.from(message.subarray(split + 1)),
    );
    return new Uint8Array();
  });
  evaluate(ruby, readFileSync(new URL('export-library.rb', import.meta.url), 'utf8'));
  return files;
}

function standInFiles(folder: string): [string, Buffer][] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.rb'))
    .map((name) => [`${STAND_IN_ROOT}/${name.replaceAll(sep, '/')}`, readFileSync(join(folder, name))]);
}

function boot(module: Buffer, library: GuestFiles, listener: Listener = () => new Uint8Array()): Interpreter {
  const world = {
    files: withLibrary(library, NO_FILES),
    now: () => 0,
    seed: () => 0,
    variables: GC_SETTINGS,
  };
  const ruby = new Interpreter(compileModule(module));
  ruby.connect(world, listener);
  ruby.call('_initialize');
  const args = ['ruby', '-EUTF-8', '--disable-gems', '-W0', '-e_=0'];
  const table = Uint32Array.from(args.flatMap((arg) => cString(ruby, arg)));
  ruby.call('ruby-init', ruby.copyIn(new Uint8Array(table.buffer)), args.length);
  return ruby;
}

/** Gives the address of the result. */
function evaluate(ruby: Interpreter, code: string): number {
  const attempt = (source: string): [value: number, status: number] => {
    const result = ruby.call('rb-eval-string-protect', ...cString(ruby, source));
    return [ruby.memory.readUInt32LE(result), ruby.memory.readInt32LE(result + 4)];
  };
  const [value, status] = attempt(code);
  if (status === 0) return value;
  const text = ruby.call('rstring-ptr', attempt('$!.full_message(highlight: false)')[0]);
  const start = ruby.memory.readUInt32LE(text);
  throw new Error(ruby.memory.toString('utf8', start, start + ruby.memory.readUInt32LE(text + 4)));
}

function cString(ruby: Interpreter, text: string): [address: number, length: number] {
  const bytes = Buffer.from(`${text}\0`);
  return [ruby.copyIn(bytes), bytes.length];
}
