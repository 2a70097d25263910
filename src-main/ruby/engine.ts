import { setFlagsFromString } from 'node:v8';

/** Node 20's V8 has one optimising compiler. With less inlining it is done before a short run is over. */
const FOR_V8_11 = ['--max-inlined-bytecode-size=100', '--max-inlined-bytecode-size-cumulative=150'];

/** Sets the flags that stay. They hold for the whole process. */
export function tuneEngine(): void {
  // V8 reads this at each first call of a WebAssembly function. It has no effect where tiering is dynamic.
  setFlagsFromString('--no-wasm-tier-up');
  if (process.versions.v8.startsWith('11.')) FOR_V8_11.forEach((flag) => setFlagsFromString(flag));
}

/**
 * A compile runs little of the interpreter's 11 MB of code, and briefly. So each function is checked only when
 * it is first called, and none is optimised: for the main loop alone that takes longer than a whole compile.
 */
export function compileModule(bytes: Uint8Array): WebAssembly.Module {
  tuneEngine();
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--wasm-lazy-validation');
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering');
    setFlagsFromString('--no-wasm-lazy-validation');
  }
}
