/**
 * What the rewriting has to know about one exact ruby.wasm. For another, `wasm-objdump -x` on the package's
 * debug build gives the functions' indexes, and the code of `_rb_wasm_longjmp` has the two addresses.
 */
export const RUBY_BUILD = {
  sha256: '6ed4db69b832690b1b84605a53e607044243c555b85a913f647fd362675b70b0',
  importedFunctions: 59,
  /** Asyncify's: whether the stack is being unwound or rewound, and the buffer that holds its frames. */
  globals: { state: 1, buffer: 2 },
  functions: {
    /** `export-js-value-to-host`, which takes one number. A new import would renumber every function. */
    unusedImport: 14,
    _rb_wasm_setjmp: 9455,
    rb_wasm_handle_jmp_unwind: 9452,
    asyncify_stop_unwind: 17545,
    asyncify_start_rewind: 17546,
  },
  addresses: { _rb_wasm_active_jmpbuf: 21_328_960, rb_asyncify_unwind_buf: 21_328_964 },
} as const;

export const AsyncifyState = { running: 0, unwinding: 1, rewinding: 2 } as const;
