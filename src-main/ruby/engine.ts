import { setFlagsFromString } from 'node:v8';

/**
 * A compile runs little of the interpreter's 11 MB of code, and briefly. So each function is checked only when
 * it is first called, and none is optimised: for the main loop alone that takes longer than a whole compile.
 */
export function compileModule(bytes: Uint8Array): WebAssembly.Module {
  // V8 reads this flag at each first call, so it has to stay. It has no effect where tiering is dynamic.
  setFlagsFromString('--no-wasm-tier-up');
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--wasm-lazy-validation');
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering');
    setFlagsFromString('--no-wasm-lazy-validation');
  }
}
