import { hash } from 'node:crypto';
import { PAGE_BYTES } from '../../src-main/ruby/sandbox/interpreter';
import { countWork } from './count-work';
import { canBeRewound, leavingRewindsTo, whileRunning } from './fast-twins';
import { RUBY_BUILD } from './ruby-build';
import { countSetjmps, numberingSetjmps, wrapperOf } from './short-setjmp';
import { WasmModule } from './wasm/module';

/** Makes ruby.wasm faster, without the initial data that the snapshot replaces, and with limits on work and memory. */
export function rewriteModule(bytes: Buffer, maxMemoryBytes: number): Buffer {
  if (hash('sha256', bytes) !== RUBY_BUILD.sha256)
    throw new Error('This is not the ruby.wasm that scripts/ruby/ruby-build.ts describes.');
  const module = new WasmModule(bytes, RUBY_BUILD.importedFunctions);
  const site = module.addGlobal();
  for (const index of module.functionIndexes) rewriteFunction(module, index, site);
  countWork(module);
  module.dropData(maxMemoryBytes / PAGE_BYTES);
  return module.toBytes();
}

/** What is new takes the function's index, so that its callers and the table stay as they are. */
function rewriteFunction(module: WasmModule, index: number, site: number): void {
  const found = module.function(index);
  if (!canBeRewound(found.code)) return;
  const signature = module.signatureOf(found);
  const setjmps = countSetjmps(found.code);
  const fast = whileRunning(found.code);
  if (setjmps === 0)
    return module.replace(index, {
      ...found,
      code: [...leavingRewindsTo(module.add(found), signature), ...fast],
    });

  if (countSetjmps(fast) !== setjmps) throw new Error(`Function ${index} has lost a setjmp.`);
  const original = module.add({ ...found, code: numberingSetjmps(found.code, site) });
  const code = [...leavingRewindsTo(original, signature), ...numberingSetjmps(fast, site)];
  const twin = module.add({ ...found, code });
  module.replace(index, { type: found.type, ...wrapperOf({ index: twin, signature, setjmps }, site) });
}
