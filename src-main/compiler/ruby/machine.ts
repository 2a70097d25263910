/** The machine that the Ruby code believes it runs on. Of that, only the codebase is known. */
import type { GuestFiles } from '../../ruby/sandbox';
import type { Entry, EntryKind } from '../../source';
import { isArray, rubyToS, type Value } from '../../values';
import type { CallContext } from '../context';
import type { Unknown } from '../model';
import type { MachineQuestion } from '../resource-types';
import { beyondSandbox } from './failures';
import type { ServerFiles } from './server-files';

type OpenQuestion = Pick<Unknown, 'kind' | 'key' | 'message'>;

interface CurrentRequest {
  readonly context: Pick<CallContext, 'unknown' | 'settings'>;
  /** Set while a type's code runs as it would on the agent. It collects that code's questions. */
  readonly doubts?: MachineQuestion[];
  readonly functionName?: string;
}

export class Machine implements GuestFiles {
  /** While a provider loads, what it asks about its machine only decides whether it suits that machine. */
  overlooks = false;
  /** How many questions about the server's files, commands, network and environment have had a placeholder for an answer. */
  guesses = 0;

  constructor(
    private readonly files: ServerFiles,
    private readonly request: () => CurrentRequest,
  ) {}

  /** Gives the user's stub or the placeholder. A type's code asks about the agent's machine, which has no stubs. */
  ask(question: OpenQuestion, placeholder: Value): Value {
    if (this.overlooks) return placeholder;
    const { context, doubts } = this.request();
    if (doubts) {
      doubts.push(question);
      return placeholder;
    }
    if (!Object.hasOwn(context.settings.stubs, question.key)) this.guesses++;
    return context.unknown(question, placeholder);
  }

  /** Whatever Ruby makes of the failure, the real machine may have let it write. */
  refusedWrite(path: string): void {
    const { functionName } = this.request();
    const message = `Ruby code writes to ${path}, and in Catwalk it can only write below /tmp.`;
    this.ask(
      functionName ? beyondSandbox(functionName, message) : { kind: 'server-file', key: message, message },
      null,
    );
  }

  kind(path: string): EntryKind | undefined {
    const known = this.files.kind(path);
    if (known) return known;
    const stub = this.outside(path);
    return stub === undefined ? undefined : isArray(stub) ? 'directory' : 'file';
  }

  list(path: string): readonly Entry[] | undefined {
    const known = this.files.list(path);
    if (known) return known;
    const stub = this.outside(path) ?? null;
    return isArray(stub) ? stub.map((name) => ({ name: rubyToS(name), kind: 'file' })) : undefined;
  }

  readBytes(path: string): Uint8Array | undefined {
    const known = this.files.readBytes(path);
    if (known) return known;
    const stub = this.outside(path);
    return stub === undefined ? undefined : Buffer.from(rubyToS(stub));
  }

  /** The stub for a path outside the codebase: a file's text or a folder's names. Otherwise it reads as absent. */
  private outside(path: string): Value | undefined {
    if (!this.files.isOutside(path)) return undefined;
    const machine = this.request().doubts ? "the agent's machine" : 'the Puppet server';
    const message = `Ruby code looks for ${path} on ${machine}. Whether it is there is not known.`;
    const stub = this.ask({ kind: 'server-file', key: `file ${path}`, message }, false);
    return stub === false || stub === null ? undefined : stub;
  }
}
