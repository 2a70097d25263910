import { SandboxFault } from './errors';
import { RUBY_LIMITS } from './limits';
import { Errno, Wasi, type World } from './wasi';

export const PAGE_BYTES = 65536;

/** Takes a message from Ruby and gives the reply. The message's bytes are valid only until Ruby runs again. */
export type Listener = (message: Buffer) => Uint8Array;

/** Hears that Ruby has done this many seconds' worth of work. It stops the interpreter by throwing. */
export type WorkListener = (seconds: number) => void;

/** Of those that `scripts/ruby/count-work.ts` counts, on an idle machine. */
const INSTRUCTIONS_PER_SECOND = 2_500_000_000;

/** What the host does for Ruby is Ruby's work too. */
const SECONDS_PER_SYSTEM_CALL = 0.000_001;
const SECONDS_PER_MESSAGE = 0.000_01;

/** The Ruby object and method that take requests, as addresses in the image. */
export interface EntryPoint {
  readonly receiver: number;
  readonly method: number;
}

type Export = (...args: number[]) => number;

/**
 * One instance of CRuby. It is given no way out: of the imports that its JavaScript binding expects,
 * two carry bytes to and from the listener, one reports work, and the rest stop the interpreter.
 */
export class Interpreter {
  private readonly exports = new Map<string, unknown>();
  private readonly linearMemory: WebAssembly.Memory;
  private view: Buffer;
  private connection:
    { readonly wasi: Wasi; readonly listener: Listener; readonly onWork?: WorkListener } | undefined;
  private outgoing: Uint8Array = new Uint8Array();

  constructor(module: WebAssembly.Module) {
    const imports: Record<string, Record<string, unknown>> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module))
      (imports[from] ??= {})[name] = from.startsWith('wasi') ? this.systemCall(name) : this.binding(name);
    for (const [name, value] of Object.entries(new WebAssembly.Instance(module, imports).exports))
      this.exports.set(withoutSignature(name), value);
    this.linearMemory = this.exports.get('memory') as WebAssembly.Memory;
    this.view = Buffer.from(this.linearMemory.buffer);
  }

  /** Growing the memory empties every view of it, so this is not to be kept. */
  get memory(): Buffer {
    return this.view.length > 0 ? this.view : (this.view = Buffer.from(this.linearMemory.buffer));
  }

  /** Gives it a world to see and someone to talk to, with no file open. */
  connect(world: World, listener: Listener, onWork?: WorkListener): void {
    this.connection = { wasi: new Wasi(() => this.memory, world), listener, onWork };
  }

  /** Whether a snapshot of its memory would be all of its state. */
  get isAllInMemory(): boolean {
    return this.connected().wasi.isAsNew;
  }

  growTo(bytes: number): void {
    if (bytes > this.memory.length) this.linearMemory.grow((bytes - this.memory.length) / PAGE_BYTES);
  }

  /** Has Ruby fetch `request` and act on it. Whatever it has to say goes to the listener. */
  serve({ receiver, method }: EntryPoint, request: Uint8Array): void {
    this.outgoing = request;
    const result = this.call('rb-funcallv-protect', receiver, method, 0, 0);
    if (this.memory.readInt32LE(result + 4) !== 0)
      throw new SandboxFault('crash', 'The Ruby interpreter failed.');
  }

  call(name: string, ...args: number[]): number {
    return (this.exports.get(name) as Export)(...args);
  }

  /** Gives the address of a copy that the interpreter then owns. */
  copyIn(bytes: Uint8Array): number {
    const address = this.call('cabi_realloc', 0, 0, 4, bytes.length);
    this.memory.set(bytes, address);
    return address;
  }

  private connected(): NonNullable<Interpreter['connection']> {
    if (!this.connection) throw new Error('The Ruby interpreter is not connected.');
    return this.connection;
  }

  /** The calls that `Wasi` lacks are those that make links or wait. */
  private systemCall(name: string): unknown {
    const method: unknown = Reflect.get(Wasi.prototype, name);
    return (...args: unknown[]): unknown => {
      const { wasi, onWork } = this.connected();
      onWork?.(SECONDS_PER_SYSTEM_CALL);
      return typeof method === 'function' ? method.apply(wasi, args) : Errno.readOnly;
    };
  }

  private binding(name: string): unknown {
    switch (withoutSignature(name)) {
      case 'eval-js':
        return (at: number, length: number, resultAt: number) => this.receive(at, length >>> 0, resultAt);
      case 'js-value-to-string':
        return (_handle: number, resultAt: number) => this.deliver(resultAt);
      case 'export-js-value-to-host':
        return (instructions: number) =>
          this.connected().onWork?.((instructions >>> 0) / INSTRUCTIONS_PER_SECOND);
      case 'resource_new_rb-abi-value':
      case 'resource_get_rb-abi-value':
      case 'resource_drop_js-abi-value':
        return (handle: number) => handle;
      default:
        return () => {
          throw new SandboxFault('protocol', 'The Ruby code tried to reach outside its sandbox.');
        };
    }
  }

  private receive(at: number, length: number, resultAt: number): void {
    if (length > RUBY_LIMITS.messageBytes) throw new SandboxFault('limit', 'A value from Ruby is too large.');
    const { listener, onWork } = this.connected();
    onWork?.(SECONDS_PER_MESSAGE);
    this.outgoing = listener(this.memory.subarray(at, at + length));
    this.memory.fill(0, resultAt, resultAt + 8);
  }

  private deliver(resultAt: number): void {
    const address = this.copyIn(this.outgoing);
    this.memory.writeUInt32LE(address, resultAt);
    this.memory.writeUInt32LE(this.outgoing.length, resultAt + 4);
  }
}

const withoutSignature = (name: string): string => name.replace(/:.*/, '');
