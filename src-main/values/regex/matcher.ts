import { PuppetError } from '../error';
import { NEWLINE, WORD } from './character-sets';
import type { Program, Step } from './program';
import type { Anchor } from './syntax';

/** Dead ends after which the matcher starts to remember them, and after which it gives up. */
const PATIENCE = 20_000;
const MAX_BACKTRACKS = 2_000_000;
const MAX_BACKTRACKS_PER_CHARACTER = 50;
const MAX_MEMO_BITS = 2 ** 30;
const MAX_PENDING = 10_000_000;
const FAILED = -1;

/** A group that `\g<...>` has called, and where in the text. */
interface Frame {
  readonly group: number;
  readonly position: number;
  readonly resume: Step;
  readonly caller: Frame | null;
}

/**
 * A backtracking matcher with Ruby's semantics, which JavaScript's own lacks: captures survive later rounds
 * of a loop, options apply to parts of a pattern, and a runaway match can be stopped.
 */
export class Matcher {
  private registers: number[] = [];
  private origin = 0;
  private backtracks = 0;
  private deadEnds: Uint8Array | undefined;

  constructor(
    private readonly program: Program,
    private readonly text: string,
  ) {}

  /** The start and end of each group in the first match at or after `from`; -1 for a group that took no part. */
  search(from: number): readonly number[] | null {
    const { start, registerCount } = this.program;
    const registers = (this.registers = new Array<number>(registerCount).fill(FAILED));
    this.origin = from;
    this.deadEnds = undefined;
    const last = start.op === 'anchor' && start.anchor === 'A' ? 0 : this.text.length;
    for (let position = from; position <= last; position = this.after(position)) {
      if (start.op === 'literal') position = this.text.indexOf(String.fromCodePoint(start.code), position);
      if (position < 0) break;
      registers[0] = position;
      const end = this.run(start, position, null, true);
      if (end !== FAILED) return registers.with(1, end);
    }
    return null;
  }

  after(position: number): number {
    return position + ((this.text.codePointAt(position) ?? 0) > 0xffff ? 2 : 1);
  }

  private before(position: number): number {
    return position - ((this.text.codePointAt(position - 2) ?? 0) > 0xffff ? 2 : 1);
  }

  /** Gives the position at which the match ends. A failed run leaves the registers as it found them. */
  private run(first: Step, from: number, outerFrame: Frame | null, outermost: boolean): number {
    const { text, registers } = this;
    const choices: { step: Step; position: number; frame: Frame | null; undoLength: number }[] = [];
    const undo: number[] = [];
    const store = (register: number, value: number): void => {
      if (undo.push(register, this.read(register)) > MAX_PENDING) throw tooMuchWork();
      registers[register] = value;
    };
    let step = first;
    let position = from;
    let frame = outerFrame;
    for (;;) {
      let next: Step | null = null;
      switch (step.op) {
        case 'match':
          return position;
        case 'literal':
        case 'set': {
          const code = text.codePointAt(position);
          if (code === undefined || !(step.op === 'set' ? step.set(code) : step.code === code)) break;
          position += code > 0xffff ? 2 : 1;
          next = step.next;
          break;
        }
        case 'fork':
          if (outermost && this.deadEnds && revisits(this.deadEnds, step.id * (text.length + 1) + position))
            break;
          if (
            choices.push({ step: step.otherwise, position, frame, undoLength: undo.length }) > MAX_PENDING
          ) {
            throw tooMuchWork();
          }
          next = step.next;
          break;
        case 'anchor':
          if (this.isAt(step.anchor, position)) next = step.next;
          break;
        case 'mark':
          store(step.register, position);
          next = step.next;
          break;
        case 'close':
          store(2 * step.group, this.read(step.register));
          store(2 * step.group + 1, position);
          next = step.next;
          break;
        case 'if-moved':
          next = this.read(step.register) === position ? step.otherwise : step.next;
          break;
        case 'if-captured':
          next = step.groups.some((group) => this.read(2 * group) !== FAILED) ? step.next : step.otherwise;
          break;
        case 'backreference':
          position = this.repeatCapture(step.groups, step.ignoreCase, position);
          if (position !== FAILED) next = step.next;
          break;
        case 'back':
          for (let count = 0; count < step.count; count++) position = this.before(position);
          if (position >= 0) next = step.next;
          break;
        case 'atomic':
        case 'look':
        case 'look-not': {
          const saved = [...registers];
          const end = this.run(step.body, position, frame, false);
          saved.forEach((value, register) => value === registers[register] || undo.push(register, value));
          if ((end === FAILED) !== (step.op === 'look-not')) break;
          if (step.op === 'atomic') position = end;
          next = step.next;
          break;
        }
        case 'call':
          this.countBacktrack();
          frame = checkProgress({ group: step.group, position, resume: step.next, caller: frame });
          next = this.program.subroutines.get(step.group) ?? null;
          break;
        case 'return':
          next = frame?.resume ?? null;
          frame = frame?.caller ?? null;
          break;
      }
      if (next) {
        step = next;
        continue;
      }
      const choice = choices.pop();
      while (undo.length > (choice?.undoLength ?? 0)) {
        const value = undo.pop() ?? FAILED;
        registers[undo.pop() ?? 0] = value;
      }
      if (!choice) return FAILED;
      this.countBacktrack();
      ({ step, position, frame } = choice);
    }
  }

  private read(register: number): number {
    return this.registers[register] ?? FAILED;
  }

  private countBacktrack(): void {
    if (++this.backtracks > MAX_BACKTRACKS + MAX_BACKTRACKS_PER_CHARACTER * this.text.length)
      throw tooMuchWork();
    // Trying no fork twice at one position turns an exponential search into a linear one.
    if (this.backtracks % PATIENCE !== 0 || this.deadEnds || this.program.hasContext) return;
    const bits = this.program.forkCount * (this.text.length + 1);
    if (bits <= MAX_MEMO_BITS) this.deadEnds = new Uint8Array(Math.ceil(bits / 8));
  }

  private repeatCapture(groups: readonly number[], ignoreCase: boolean, position: number): number {
    for (const group of groups.filter((number) => this.read(2 * number) !== FAILED)) {
      const captured = this.text.slice(this.read(2 * group), this.read(2 * group + 1));
      const here = this.text.slice(position, position + captured.length);
      if (ignoreCase ? here.toLowerCase() === captured.toLowerCase() : here === captured)
        return position + here.length;
    }
    return FAILED;
  }

  private isAt(anchor: Anchor, position: number): boolean {
    const { text } = this;
    const atEnd = position === text.length;
    switch (anchor) {
      case 'A':
        return position === 0;
      case 'z':
        return atEnd;
      case 'Z':
        return atEnd || (position === text.length - 1 && text.charCodeAt(position) === NEWLINE);
      case '^':
        return position === 0 || (!atEnd && text.charCodeAt(position - 1) === NEWLINE);
      case '$':
        return atEnd || text.charCodeAt(position) === NEWLINE;
      case 'G':
        return position === this.origin;
      case 'b':
      case 'B': {
        const isWordAt = (index: number): boolean => WORD(text.codePointAt(index) ?? 0);
        return (isWordAt(this.before(position)) !== isWordAt(position)) === (anchor === 'b');
      }
    }
  }
}

function checkProgress(frame: Frame): Frame {
  for (let outer = frame.caller; outer?.position === frame.position; outer = outer.caller) {
    if (outer.group === frame.group) {
      throw new PuppetError('bad-regex', 'A group of this regular expression calls itself without end');
    }
  }
  return frame;
}

/** Sets a bit, and says whether it was set already. */
function revisits(bits: Uint8Array, index: number): boolean {
  const [byte, mask] = [bits[index >>> 3] ?? 0, 1 << (index & 7)];
  bits[index >>> 3] = byte | mask;
  return (byte & mask) !== 0;
}

const tooMuchWork = (): PuppetError =>
  new PuppetError('limit', 'This regular expression backtracks too much on this text, and was stopped');
