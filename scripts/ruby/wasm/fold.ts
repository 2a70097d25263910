/** Works out what depends on constants alone, and drops the code that can then never run. */
import { type Block, type Instruction, isBranch, Op, opensBlock } from './instructions';

const constant = (value: number | boolean): Instruction => ({ op: Op.const, value: Number(value) });
const constantOf = (instruction: Instruction | undefined): number | undefined =>
  instruction?.op === Op.const ? instruction.value : undefined;

/** How many values it takes. Undefined unless it gives one value, changes nothing and cannot trap. */
function pureOperands({ op }: Instruction): number | undefined {
  if (op === Op.localGet || op === Op.globalGet || (op >= Op.const && op <= Op.constDouble)) return 0;
  if (op === Op.eqz) return 1;
  if (op === Op.select) return 3;
  const isComparison = op >= Op.eq && op <= Op.lastComparison;
  return isComparison || (op >= Op.add && op <= Op.mul) || (op >= Op.and && op <= Op.lastShift)
    ? 2
    : undefined;
}

const operandsOf = (instruction: Instruction): number | undefined =>
  instruction.op === Op.localTee || (instruction.op >= Op.load && instruction.op <= Op.lastLoad)
    ? 1
    : pureOperands(instruction);

class Folder {
  readonly code: Instruction[] = [];
  /** The `if`s that have become plain blocks. */
  private readonly decided = new Set<Block | undefined>();
  /** Set while the arm that is not taken goes by. */
  private skipping: Block | undefined;

  add(instruction: Instruction): void {
    const { op, block } = instruction;
    if (this.skipping) {
      if (block !== this.skipping || isBranch(instruction)) return;
      this.skipping = undefined;
      if (op === Op.end) this.code.push(instruction);
    } else if (op === Op.else && this.decided.has(block)) this.skipping = block;
    else if (op === Op.drop) this.drop();
    else if (!this.foldsWithConstant(instruction)) this.code.push(instruction);
  }

  private foldsWithConstant({ op, block }: Instruction): boolean {
    const { code } = this;
    const top = constantOf(code.at(-1));
    if (top === undefined) return false;
    switch (op) {
      case Op.eqz:
        return this.replaceLast(1, constant(top === 0));
      case Op.eq: {
        const other = constantOf(code.at(-2));
        return other !== undefined && this.replaceLast(2, constant(other === top));
      }
      case Op.brIf:
        return top === 0 ? this.replaceLast(1) : this.replaceLast(1, { op: Op.br, block });
      case Op.if:
        this.decided.add(block);
        if (top === 0) this.skipping = block;
        return this.replaceLast(1, { op: Op.block, block });
      case Op.select:
        return top === 0 ? this.selectSecond() : this.replaceLast(1) && this.drop();
      default:
        return false;
    }
  }

  private replaceLast(count: number, ...instructions: Instruction[]): true {
    this.code.splice(-count, count, ...instructions);
    return true;
  }

  private selectSecond(): boolean {
    const start = this.startOfValue(this.code.length - 1);
    if (start === undefined) return false;
    const second = this.code.splice(start).slice(0, -1);
    this.drop();
    this.code.push(...second);
    return true;
  }

  /** Where the code begins that gives the value which is on top at `end`, if that is a plain expression. */
  private startOfValue(end: number): number | undefined {
    let start = end;
    for (let wanted = 1; wanted > 0;) {
      const instruction = this.code[--start];
      const operands = instruction && operandsOf(instruction);
      if (operands === undefined) return undefined;
      wanted += operands - 1;
    }
    return start;
  }

  private drop(): true {
    const last = this.code.at(-1);
    if (last?.op === Op.localTee) return this.replaceLast(1, { op: Op.localSet, value: last.value });
    const operands = last && pureOperands(last);
    if (operands === undefined) this.code.push({ op: Op.drop });
    else {
      this.code.pop();
      for (let index = 0; index < operands; index++) this.drop();
    }
    return true;
  }
}

/** A block that nothing branches to does nothing. */
function withoutIdleBlocks(code: readonly Instruction[]): Instruction[] {
  const needed = new Set<Block | undefined>();
  for (const instruction of code) {
    if (instruction.op === Op.if || isBranch(instruction)) needed.add(instruction.block);
    instruction.table?.forEach((block) => needed.add(block));
  }
  return code.filter((each) => !(opensBlock(each) || each.op === Op.end) || needed.has(each.block));
}

function foldOnce(code: readonly Instruction[]): Instruction[] {
  const folder = new Folder();
  for (const instruction of code) folder.add(instruction);
  return withoutIdleBlocks(folder.code);
}

/** The first pass removes blocks, which brings more constants to where they are used. */
export const fold = (code: readonly Instruction[]): Instruction[] => foldOnce(foldOnce(code));
