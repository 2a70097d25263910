import { OutOfWork, WorkMeter, type Value } from '../values';
import { RubyError, SandboxFault } from './sandbox/errors';
import { mounted } from './sandbox/guest-files';
import { RUBY_LIMITS } from './sandbox/limits';
import { IDLE_HOST, sandboxOf } from './sandbox/sandbox';
import { joinPath, pathWithin, type SourceTree } from '../source';
import { Fields } from './sandbox/wire/fields';

export interface PuppetfileCall {
  /** `mod`, `forge`, `moduledir`, or librarian-puppet's `exclusion`, `metadata` and `modulefile`. */
  readonly name: string;
  /** Symbols arrive as strings, so `:latest` is `'latest'` and `:git => url` a hash with the key `'git'`. */
  readonly args: readonly Value[];
  readonly line: number;
}

export type PuppetfileResult =
  | { readonly calls: readonly PuppetfileCall[] }
  | {
      readonly error: string;
      readonly line?: number | undefined;
      /** Other failures may be for want of something that only the server has. */
      readonly failsAnywhere?: boolean;
    };

const ROOT = '/codebase';
const ABOUT_LIBRARIES = ['library', 'kind', 'loading-standard', 'chance', 'patched'];

/** Runs a Puppetfile that is more than a list of declarations. It can read the tree, and nothing else. */
export function evaluatePuppetfile(tree: SourceTree, path: string): PuppetfileResult {
  const guestPath = joinPath(ROOT, path);
  const files = mounted(tree, (outer) => pathWithin(ROOT, outer));
  const work = new WorkMeter(RUBY_LIMITS.puppetfileSeconds);
  try {
    const session = sandboxOf(tree.caches).open({ ...IDLE_HOST, files, work, answer: refuse });
    const calls = session.request(['puppetfile', guestPath, tree.readText(path) ?? '']);
    return {
      calls: new Fields([calls])
        .records()
        .map((call) => ({ name: call.string(), args: call.array(), line: Number(call.integer()) })),
    };
  } catch (error) {
    if (error instanceof OutOfWork)
      return {
        error: `Catwalk stopped it after ${RUBY_LIMITS.puppetfileSeconds} seconds' worth of work.`,
      };
    if (error instanceof SandboxFault) return { error: error.message };
    if (!(error instanceof RubyError)) throw error;
    const line = error.frame?.path === guestPath ? error.frame.line : undefined;
    return { error: error.message, line, failsAnywhere: error.reason === 'syntax' };
  }
}

function refuse(question: string, fields: Fields): Value {
  if (ABOUT_LIBRARIES.includes(question)) return null;
  // Environment variables read as unset.
  if (question === 'unknown' && fields.string() === 'environment') return fields.rest().at(-1) ?? null;
  throw new SandboxFault('protocol', 'A Puppetfile cannot run commands or use the network in Catwalk.');
}
