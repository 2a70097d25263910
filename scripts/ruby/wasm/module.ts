/** A WebAssembly module, taken apart as far as is needed to rewrite its functions. */
import { counted, Reader, sized, vector, Writer } from './bytes';
import { decode, encode, I32, type Instruction, Op } from './instructions';

const HEADER_BYTES = 8;
const Section = { custom: 0, type: 1, function: 3, memory: 5, global: 6, code: 10, data: 11, dataCount: 12 };
const HAS_MAXIMUM = 1;
const MUTABLE = 1;

export interface WasmFunction {
  readonly type: number;
  /** Each group of local variables, as it is written. */
  readonly locals: readonly Uint8Array[];
  readonly code: readonly Instruction[];
}

export interface Signature {
  readonly parameters: readonly number[];
  readonly results: readonly number[];
}

export const localsOf = (type: number, count: number): Buffer => counted(count, Uint8Array.of(type));

export class WasmModule {
  private readonly header: Buffer;
  private readonly sections = new Map<number, Buffer>();
  private readonly signatures: readonly Signature[];
  private readonly types: number[];
  private readonly bodies: Buffer[];

  /** Imported functions come before the module's own in their numbering. */
  constructor(
    bytes: Buffer,
    private readonly importedFunctions: number,
  ) {
    const reader = new Reader(bytes);
    this.header = reader.take(HEADER_BYTES);
    while (!reader.done) this.sections.set(reader.byte(), reader.sized());
    this.sections.delete(Section.custom);
    this.signatures = this.items(Section.type, (each) => {
      each.byte();
      return { parameters: [...each.sized()], results: [...each.sized()] };
    });
    this.types = this.items(Section.function, (each) => each.unsigned());
    this.bodies = this.items(Section.code, (each) => each.sized());
  }

  get functionIndexes(): number[] {
    return this.bodies.map((_, position) => this.importedFunctions + position);
  }

  signatureOf({ type }: WasmFunction): Signature {
    return required(this.signatures[type]);
  }

  function(index: number): WasmFunction {
    const position = index - this.importedFunctions;
    const reader = new Reader(required(this.bodies[position]));
    const locals = reader.vector(() => reader.over(() => [reader.unsigned(), reader.byte()]));
    return { type: required(this.types[position]), locals, code: decode(reader.rest()) };
  }

  replace(index: number, { type, locals, code }: WasmFunction): void {
    this.types[index - this.importedFunctions] = type;
    this.bodies[index - this.importedFunctions] = Buffer.concat([vector(locals), encode(code)]);
  }

  /** Gives its index. */
  add(added: WasmFunction): number {
    const index = this.importedFunctions + this.bodies.length;
    this.replace(index, added);
    return index;
  }

  /** Gives the index of a new `i32` that starts as zero. */
  addGlobal(): number {
    const reader = new Reader(required(this.sections.get(Section.global)));
    const count = reader.unsigned();
    const added = Uint8Array.of(I32, MUTABLE, Op.const, 0, Op.end);
    this.sections.set(Section.global, counted(count + 1, reader.rest(), added));
    return count;
  }

  /** Its memory then starts empty, and has a ceiling. */
  dropData(maxPages: number): void {
    this.sections.delete(Section.data);
    this.sections.delete(Section.dataCount);
    const memory = new Writer().byte(HAS_MAXIMUM).unsigned(0).unsigned(maxPages).finish();
    this.sections.set(Section.memory, vector([memory]));
  }

  toBytes(): Buffer {
    this.sections.set(Section.function, vector(this.types.map((type) => counted(type))));
    this.sections.set(Section.code, vector(this.bodies.map(sized)));
    const sections = [...this.sections].flatMap(([id, bytes]) => [Uint8Array.of(id), sized(bytes)]);
    return Buffer.concat([this.header, ...sections]);
  }

  private items<T>(section: number, read: (reader: Reader) => T): T[] {
    const reader = new Reader(required(this.sections.get(section)));
    return reader.vector(() => read(reader));
  }
}

function required<T>(part: T | undefined): T {
  if (part === undefined) throw new Error('The WebAssembly module lacks a part that it refers to.');
  return part;
}
