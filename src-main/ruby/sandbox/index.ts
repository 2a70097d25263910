/** CRuby in WebAssembly, and the messages that it exchanges. */
export { optimise, tuneEngine } from './engine';
export { RubyError, SandboxFault } from './errors';
export type { GuestFiles } from './guest-files';
export { memoryLimitAtHand } from './memory-limit';
export { type CodeUnit, sandboxOf } from './sandbox';
export { rubyError, Session, type Host } from './session';
export { Fields } from './wire/fields';
export { malformed } from './wire/marshal-reader';
