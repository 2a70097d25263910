/** The interpreter cannot go on. It is thrown away, and the next request gets a new one. */
export class SandboxFault extends Error {
  constructor(
    readonly reason: 'limit' | 'protocol' | 'crash',
    message: string,
  ) {
    super(message);
  }
}

/** An exception that Ruby code raised and did not rescue. The interpreter is still sound. */
export class RubyError extends Error {
  constructor(
    /** `unsupported`: the code needs something that the stand-in for Puppet's API lacks. */
    readonly reason: 'raised' | 'syntax' | 'unsupported' | 'limit',
    message: string,
    /** The innermost frame in the codebase, by its path in the sandbox. */
    readonly frame: { readonly path: string; readonly line: number } | undefined,
  ) {
    super(message);
  }
}
