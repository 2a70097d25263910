import { setFlagsFromString } from 'node:v8';

/** Node 24's is the last V8 that is sure to have the flag. One that lacks it prints a complaint. */
const HAS_LAZY_VALIDATION = Number.parseInt(process.versions.v8) <= 13;

/** Node 20's V8. Later ones lack the flag, and have a cheaper optimiser to try first. */
const HAS_INTERRUPT_BUDGET = process.versions.v8.startsWith('11.3.');

/** How much byte code a function runs before V8 thinks of optimising it. */
const INTERRUPT_BUDGETS = {
  // Most commands end before optimised code pays. With the usual budget, making it takes 40% of their processor time.
  late: 1_000_000,
  // It saves a long run an eighth of its time, and takes more than that from another core.
  soon: 132_000,
};

export function optimise(when: keyof typeof INTERRUPT_BUDGETS): void {
  if (HAS_INTERRUPT_BUDGET) setFlagsFromString(`--interrupt-budget=${INTERRUPT_BUDGETS[when]}`);
}

/** Flags hold for the whole process. None that the JavaScript optimiser reads may change, as it may be at work. */
export function tuneEngine(): void {
  // V8 reads this at each first call of a WebAssembly function. It has no effect where tiering is dynamic.
  setFlagsFromString('--no-wasm-tier-up');
  // To optimise the largest functions, such as the reader of Prism's trees, takes over 100 MB and gains nothing.
  setFlagsFromString('--max-optimized-bytecode-size=6000');
  optimise('late');
}

/**
 * A compile runs little of the interpreter's 18 MB of code, and briefly. So each function is checked only when
 * it is first called, and none is optimised: for the main loop alone that takes longer than a whole compile.
 */
export function compileModule(bytes: Uint8Array): WebAssembly.Module {
  tuneEngine();
  setFlagsFromString('--no-wasm-dynamic-tiering');
  if (HAS_LAZY_VALIDATION) setFlagsFromString('--wasm-lazy-validation');
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering');
    if (HAS_LAZY_VALIDATION) setFlagsFromString('--no-wasm-lazy-validation');
  }
}
