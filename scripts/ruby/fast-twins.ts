/**
 * WebAssembly cannot jump between stack frames, which Ruby needs for exceptions, fibers and its collector. So its
 * build has been through Asyncify: any function can save its frame and return, and later skip back to where it
 * was. That puts a test before nearly every statement, although hardly any call is ever rewound.
 * A function's twin is the same code with those tests worked out for a call that is not being rewound.
 */
import { AsyncifyState, RUBY_BUILD } from './ruby-build';
import { fold } from './wasm/fold';
import { enclosed, type Instruction, Op } from './wasm/instructions';
import type { Signature } from './wasm/module';

const STATE = RUBY_BUILD.globals.state;

const readsState = (instruction: Instruction | undefined): boolean =>
  instruction?.op === Op.globalGet && instruction.value === STATE;

function testsFor(state: number, code: readonly Instruction[], at: number): boolean {
  const compared = code[at + 1];
  return (
    readsState(code[at]) &&
    compared?.op === Op.const &&
    compared.value === state &&
    code[at + 2]?.op === Op.eq
  );
}

export const canBeRewound = (code: readonly Instruction[]): boolean =>
  code.some((_, at) => testsFor(AsyncifyState.rewinding, code, at));

/** Only the test after a call remains, which asks whether the callee has begun to unwind. */
export function whileRunning(code: readonly Instruction[]): Instruction[] {
  const settled: Instruction[] = [];
  for (let at = 0, instruction = code[0]; instruction; instruction = code[++at]) {
    const followsCall = testsFor(AsyncifyState.unwinding, code, at);
    settled.push(
      readsState(instruction) && !followsCall ? { op: Op.const, value: AsyncifyState.running } : instruction,
    );
    // Unwinding is the only state that can be there, other than zero.
    if (followsCall) at += 2;
  }
  return fold(settled);
}

export const callOf = (index: number, { parameters }: Signature): Instruction[] => [
  ...parameters.map((_, value) => ({ op: Op.localGet, value })),
  { op: Op.call, value: index },
];

/** A twin starts with this. Both save the same frame, so the original can rewind what its twin unwound. */
export const leavingRewindsTo = (original: number, signature: Signature): Instruction[] => [
  { op: Op.globalGet, value: STATE },
  ...enclosed(Op.if, () => [...callOf(original, signature), { op: Op.return }]),
];
