/** V8's byte code for a CommonJS bundle, made by the build so that no worker has to parse the compiler. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { dirname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { tuneEngine } from '../../ruby/sandbox';

type ModuleFunction = (...scope: [unknown, NodeJS.Require, Module, string, string]) => void;

const NODE_MODULES_USED = ['crypto', 'child_process', 'os'];

const byteCodeFile = (bundle: string): string => `${bundle}.bin`;

const scriptOf = (bundle: string, cachedData?: Buffer): Script =>
  new Script(
    `(function (exports, require, module, __filename, __dirname) {${readFileSync(bundle, 'utf8')}\n})`,
    {
      filename: bundle,
      cachedData,
    },
  );

export function writeByteCode(bundle: string): void {
  tuneEngine();
  // V8 would otherwise leave each function until its first call. The cache notes the flags, so they go back first.
  setFlagsFromString('--no-lazy');
  const script = scriptOf(bundle);
  setFlagsFromString('--lazy');
  writeFileSync(byteCodeFile(bundle), script.createCachedData());
}

/** Another version of V8, such as Electron's, turns the byte code down and reads the source instead. */
export function runWithByteCode(bundle: string): void {
  // Byte code holds only under the flags that it was made with, and so does that of Node's own modules.
  for (const name of NODE_MODULES_USED) process.getBuiltinModule(name);
  tuneEngine();
  const cached = existsSync(byteCodeFile(bundle)) ? readFileSync(byteCodeFile(bundle)) : undefined;
  const run = scriptOf(bundle, cached).runInThisContext() as ModuleFunction;
  const require = createRequire(bundle);
  // The chunks that are loaded later require this one back.
  const module = (require.cache[bundle] = Object.assign(new Module(bundle), {
    filename: bundle,
    loaded: true,
  }));
  run(module.exports, require, module, bundle, dirname(bundle));
}
