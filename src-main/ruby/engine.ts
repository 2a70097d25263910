import { setFlagsFromString } from 'node:v8';

/** A compile runs little of the interpreter's 11 MB of code, and briefly. Each flag is given with V8's default. */
const FLAGS = [
  // A function is checked when it is first called.
  ['--wasm-lazy-validation', '--no-wasm-lazy-validation'],
  // Optimising takes longer than most compiles do, so only the very hottest functions earn it.
  ['--wasm-tiering-budget=2000000000', '--wasm-tiering-budget=1800000'],
] as const;

/** Flags belong to the whole process, and V8's code cache is keyed by them, so they are put back at once. */
export function compileModule(bytes: Uint8Array): WebAssembly.Module {
  for (const [flag] of FLAGS) setFlagsFromString(flag);
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    for (const [, standard] of FLAGS) setFlagsFromString(standard);
  }
}
