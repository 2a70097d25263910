/**
 * Ruby's `setjmp` unwinds the whole stack into a buffer and rewinds it, and it runs for every `ensure`, for most
 * iterators and for every request. Only its caller's frame is ever needed again. So that caller gets a wrapper,
 * which turns the unwinding round there, both for the `setjmp` and for a later `longjmp` to it.
 */
import { callOf } from './fast-twins';
import { RUBY_BUILD } from './ruby-build';
import { enclosed, I32, type Instruction, Op } from './wasm/instructions';
import { localsOf, type Signature, type WasmFunction } from './wasm/module';

const { functions, globals, addresses } = RUBY_BUILD;
const WORD_BYTES = 4;
const ALIGNED_WORD = Uint8Array.of(2, 0);

type Code = Instruction[];

const constant = (value: number): Code => [{ op: Op.const, value }];
const local = (value: number): Code => [{ op: Op.localGet, value }];
const global = (value: number): Code => [{ op: Op.globalGet, value }];
const setLocal = (value: number, to: Code): Code => [...to, { op: Op.localSet, value }];
const setGlobal = (value: number, to: Code): Code => [...to, { op: Op.globalSet, value }];
const load = (address: Code): Code => [...address, { op: Op.load, rest: ALIGNED_WORD }];
const store = (address: Code, word: Code): Code => [
  ...address,
  ...word,
  { op: Op.store, rest: ALIGNED_WORD },
];
const binary = (op: number, left: Code, right: Code): Code => [...left, ...right, { op }];
const call = (value: number): Code => [{ op: Op.call, value }];
const when = (condition: Code, ...steps: Code[]): Code => [
  ...condition,
  ...enclosed(Op.if, () => steps.flat()),
];

const STATE = global(globals.state);
const JUMP_BUFFER = load(constant(addresses._rb_wasm_active_jmpbuf));
const SAVED_TOP = load(global(globals.buffer));
const moveTop = (op: number): Code =>
  store(global(globals.buffer), binary(op, SAVED_TOP, constant(WORD_BYTES)));

/** What Ruby's outermost loop does when an unwinding reaches it. */
const TURN_ROUND: Code = [
  ...store(constant(addresses.rb_asyncify_unwind_buf), constant(0)),
  ...call(functions.asyncify_stop_unwind),
  ...call(functions.rb_wasm_handle_jmp_unwind),
  ...call(functions.asyncify_start_rewind),
];

const isSetjmp = ({ op, value }: Instruction): boolean =>
  op === Op.call && value === functions._rb_wasm_setjmp;

export const countSetjmps = (code: readonly Instruction[]): number => code.filter(isSetjmp).length;

/** Has each `setjmp` that begins to unwind leave its number, from one, in the global `site`. */
export function numberingSetjmps(code: readonly Instruction[], site: number): Code {
  let number = 0;
  return code.flatMap((instruction) =>
    isSetjmp(instruction)
      ? [instruction, ...setGlobal(site, binary(Op.mul, STATE, constant(++number)))]
      : instruction,
  );
}

interface Caller {
  readonly index: number;
  readonly signature: Signature;
  readonly setjmps: number;
}

/** It keeps the buffer of each `setjmp` in a local, and saves those like any frame when a fiber or an error passes. */
export function wrapperOf({ index, signature, setjmps }: Caller, site: number): Omit<WasmFunction, 'type'> {
  const owned = Array.from({ length: setjmps }, (_, position) => signature.parameters.length + position);
  const results = signature.results.map((_, position) => signature.parameters.length + setjmps + position);
  const restore = owned
    .toReversed()
    .flatMap((each) => [...moveTop(Op.sub), ...setLocal(each, load(SAVED_TOP))]);
  const save = owned.flatMap((each) => [...store(SAVED_TOP, local(each)), ...moveTop(Op.add)]);
  const adopt = owned.flatMap((each, position) =>
    when(binary(Op.eq, global(site), constant(position + 1)), setLocal(each, JUMP_BUFFER)),
  );
  const attempts = enclosed(Op.loop, (again) => [
    ...callOf(index, signature),
    ...results.flatMap((each) => setLocal(each, [])),
    ...when(
      STATE,
      adopt,
      setGlobal(site, constant(0)),
      when(
        JUMP_BUFFER,
        ...owned.map((each) =>
          when(binary(Op.eq, JUMP_BUFFER, local(each)), TURN_ROUND, [{ op: Op.br, block: again }]),
        ),
      ),
      save,
    ),
  ]);
  return {
    locals: [localsOf(I32, setjmps), ...signature.results.map((type) => localsOf(type, 1))],
    code: [...when(STATE, restore), ...attempts, ...results.flatMap(local)],
  };
}
