/**
 * Has Ruby count its work, so that a runaway is stopped by what it does and not by the clock. Each round of each
 * loop adds to a count, which is handed to the host now and then. The host may throw, and so stop the interpreter.
 */
import { RUBY_BUILD } from './ruby-build';
import { enclosed, type Instruction, Op } from './wasm/instructions';
import type { WasmModule } from './wasm/module';

/** About a millisecond's worth. */
const INSTRUCTIONS_PER_REPORT = 2_000_000;
/** A guess at a callee's instructions outside loops of its own. */
const INSTRUCTIONS_PER_CALL = 100;
/** A round of a long loop, such as the interpreter's own, runs only one of its many arms. */
const MOST_PER_ROUND = 200;

/** Roughly how many instructions a round takes of the loop that begins at `start`. */
function costOfRound(code: readonly Instruction[], start: number): number {
  const loop = code[start]?.block;
  let cost = 1;
  for (const { op, block } of code.slice(start + 1, start + MOST_PER_ROUND)) {
    if (op === Op.end && block === loop) break;
    cost += op === Op.call || op === Op.callIndirect ? INSTRUCTIONS_PER_CALL : 1;
  }
  return Math.min(cost, MOST_PER_ROUND);
}

const counting = (count: number, cost: number): Instruction[] => [
  { op: Op.globalGet, value: count },
  { op: Op.const, value: cost },
  { op: Op.add },
  { op: Op.globalSet, value: count },
  { op: Op.globalGet, value: count },
  { op: Op.const, value: INSTRUCTIONS_PER_REPORT },
  { op: Op.greater },
  ...enclosed(Op.if, () => [
    { op: Op.globalGet, value: count },
    { op: Op.const, value: 0 },
    { op: Op.globalSet, value: count },
    { op: Op.call, value: RUBY_BUILD.functions.unusedImport },
  ]),
];

export function countWork(module: WasmModule): void {
  const count = module.addGlobal();
  for (const index of module.functionIndexes) {
    const found = module.function(index);
    if (!found.code.some(({ op }) => op === Op.loop)) continue;
    const code = found.code.flatMap((instruction, at) =>
      instruction.op === Op.loop
        ? [instruction, ...counting(count, costOfRound(found.code, at))]
        : instruction,
    );
    module.replace(index, { ...found, code });
  }
}
