/** V8's byte code for CommonJS bundles, made by the build so that no worker has to parse the compiler. */
import { isAscii } from 'node:buffer';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { tuneEngine } from '../../ruby/sandbox';

type ModuleFunction = (...scope: [unknown, (name: string) => unknown, object, string, string]) => void;

const NODE_MODULES_USED = ['crypto', 'child_process', 'os', 'zlib'];

const OPENING = Buffer.from('(function (exports, require, module, __filename, __dirname) {');
const CLOSING = Buffer.from('\n})');

const byteCodeFile = (bundle: string): string => `${bundle}.bin`;

function scriptOf(bundle: string, cachedData?: Buffer): Script {
  const bytes = Buffer.concat([OPENING, readFileSync(bundle), CLOSING]);
  // Latin-1 needs no decoding, and stays out of the heap.
  return new Script(bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8'), { filename: bundle, cachedData });
}

export function writeByteCode(bundle: string): void {
  tuneEngine();
  // V8 would otherwise leave each function until its first call. The cache notes the flags, so they go back first.
  setFlagsFromString('--no-lazy');
  const script = scriptOf(bundle);
  setFlagsFromString('--lazy');
  writeFileSync(byteCodeFile(bundle), script.createCachedData());
}

/**
 * Runs `entry` and the bundles beside it that it comes to require. Another version of V8, such as Electron's,
 * turns the byte code down and reads the source instead.
 */
export function runWithByteCode(entry: string): void {
  // Byte code holds only under the flags that it was made with, and so does that of Node's own modules.
  for (const name of NODE_MODULES_USED) process.getBuiltinModule(name);
  tuneEngine();
  const folder = dirname(entry);
  const modules = new Map<string, { exports: unknown }>();
  const requireOther = createRequire(entry);
  const require = (name: string): unknown =>
    /^\.\/.*\.cjs$/.test(name) ? exportsOf(join(folder, name)) : requireOther(name);

  function exportsOf(bundle: string): unknown {
    const known = modules.get(bundle);
    if (known) return known.exports;
    const cached = existsSync(byteCodeFile(bundle)) ? readFileSync(byteCodeFile(bundle)) : undefined;
    const run = scriptOf(bundle, cached).runInThisContext() as ModuleFunction;
    const module = { exports: {} };
    modules.set(bundle, module);
    run(module.exports, require, module, bundle, folder);
    return module.exports;
  }
  exportsOf(entry);
}
