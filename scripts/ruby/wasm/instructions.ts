/** A function's code as a list, in which a branch holds its block rather than a depth. So blocks can come and go. */
import { Reader, Writer } from './bytes';

export const Op = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  drop: 0x1a,
  select: 0x1b,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  globalGet: 0x23,
  globalSet: 0x24,
  load: 0x28,
  lastLoad: 0x35,
  store: 0x36,
  lastStore: 0x3e,
  memorySize: 0x3f,
  memoryGrow: 0x40,
  const: 0x41,
  const64: 0x42,
  constFloat: 0x43,
  constDouble: 0x44,
  eqz: 0x45,
  eq: 0x46,
  greater: 0x4a,
  lastComparison: 0x4f,
  add: 0x6a,
  sub: 0x6b,
  mul: 0x6c,
  and: 0x71,
  or: 0x72,
  lastShift: 0x78,
  lastNumeric: 0xc4,
  extended: 0xfc,
} as const;

export const I32 = 0x7f;
const NO_RESULT = 0x40;

export interface Block {
  readonly type: number;
}

export interface Instruction {
  readonly op: number;
  /** The index of a function or variable, or an `i32` constant. */
  readonly value?: number;
  /** The block that it opens, divides or ends, or branches to. */
  readonly block?: Block;
  readonly table?: readonly Block[];
  /** Any other immediates. */
  readonly rest?: Uint8Array;
}

export const opensBlock = ({ op }: Instruction): boolean => op >= Op.block && op <= Op.if;
export const isBranch = ({ op }: Instruction): boolean => op === Op.br || op === Op.brIf;
const takesIndex = (op: number): boolean => op === Op.call || (op >= Op.localGet && op <= Op.globalSet);

/** What a branch to the outermost level holds. */
const BODY: Block = { type: NO_RESULT };

/** How many numbers follow each `extended` operation, up to `memory.fill`. */
const EXTENDED_IMMEDIATES = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1];

function skipImmediates(reader: Reader, op: number): void {
  const skipNumbers = (count: number | undefined): void => {
    if (count === undefined) throw new Error(`The WebAssembly instruction ${op} is not known.`);
    for (let index = 0; index < count; index++) reader.unsigned();
  };
  if (op === Op.constFloat) reader.take(4);
  else if (op === Op.constDouble) reader.take(8);
  else if (op === Op.extended) skipNumbers(EXTENDED_IMMEDIATES[reader.unsigned()]);
  else if (op === Op.callIndirect || (op >= Op.load && op <= Op.lastStore)) skipNumbers(2);
  else skipNumbers([Op.memorySize, Op.memoryGrow, Op.const64].some((each) => each === op) ? 1 : undefined);
}

const isBare = (op: number): boolean =>
  op < Op.block ||
  op === Op.return ||
  op === Op.drop ||
  op === Op.select ||
  (op >= Op.eqz && op <= Op.lastNumeric);

/** Leaves out the function's final `end`. */
export function decode(bytes: Buffer): Instruction[] {
  const reader = new Reader(bytes);
  const open = [BODY];
  const outward = (depth: number): Block => open.at(-1 - depth) ?? BODY;
  const target = (): Block => outward(reader.unsigned());
  const next = (op: number): Instruction => {
    if (takesIndex(op)) return { op, value: reader.unsigned() };
    if (op === Op.const) return { op, value: reader.signed() };
    if (isBare(op)) return { op };
    if (opensBlock({ op })) {
      open.push({ type: reader.byte() });
      return { op, block: outward(0) };
    }
    if (op === Op.else) return { op, block: outward(0) };
    if (op === Op.end) return { op, block: open.pop() };
    if (isBranch({ op })) return { op, block: target() };
    if (op === Op.brTable) return { op, table: [...reader.vector(target), target()] };
    return { op, rest: reader.over(() => skipImmediates(reader, op)) };
  };
  const code: Instruction[] = [];
  while (!reader.done) code.push(next(reader.byte()));
  return code.slice(0, -1);
}

export function encode(code: readonly Instruction[]): Buffer {
  const writer = new Writer();
  const open = [BODY];
  const writeDepth = (block: Block): Writer => writer.unsigned(open.length - 1 - open.lastIndexOf(block));
  for (const instruction of code) {
    const { op, value, block, table, rest } = instruction;
    writer.byte(op);
    if (value !== undefined) writer[op === Op.const ? 'signed' : 'unsigned'](value);
    else if (rest) writer.raw(rest);
    else if (op === Op.end) open.pop();
    else if (block && isBranch(instruction)) writeDepth(block);
    else if (block && opensBlock(instruction)) {
      writer.byte(block.type);
      open.push(block);
    } else if (table) {
      writer.unsigned(table.length - 1);
      table.forEach(writeDepth);
    }
  }
  return writer.byte(Op.end).finish();
}

/** An `if` or `loop` with no result. */
export function enclosed(op: number, inside: (block: Block) => Instruction[]): Instruction[] {
  const block = { type: NO_RESULT };
  return [{ op, block }, ...inside(block), { op: Op.end, block }];
}
