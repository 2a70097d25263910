/**
 * A function may keep its arguments and its result, and in Puppet those are the manifest's own objects. Here Ruby
 * has copies, which it knows by number. A change to the manifest's value is made to the copies too. A change to a
 * copy after its call is found late, and admitted. The counterpart is `resources/ruby/catwalk/kept.rb`.
 */
import { Fields, malformed } from '../../ruby/sandbox';
import { isArray, isHash, isRich, type Value } from '../../values';
import { append } from '../../../src-shared/collections';
import type { CallContext } from '../context';
import { admitChange } from './changes';
import type { Identity, Loans, Replacement } from './loans';

interface Copy {
  /** What the manifest has. */
  value: Value;
  /** The call that gave or took it. */
  readonly context: CallContext;
}

const CHANGED_LATER = 'has kept an argument or the result of this call, and changes it in place afterwards';

export class Kept {
  /** All that Ruby has changed so far, as it was before. */
  readonly changed: Identity[] = [];
  private readonly copies = new Map<bigint, Copy>();
  private readonly numbers = new Map<Identity, bigint[]>();
  /** What each array and hash became when Ruby changed it. */
  private readonly successors = new Map<Identity, Value>();
  private readonly returnedTexts = new Set<string>();

  constructor(private readonly loans: Loans) {}

  /** Some call whose values Ruby may still have. */
  get anyCall(): CallContext | undefined {
    return this.copies.values().next().value?.context;
  }

  /** Whether Ruby may have a copy of this array or hash. */
  has(value: Value): boolean {
    return this.numbers.has(value);
  }

  hasReturned(text: string): boolean {
    return this.returnedTexts.has(text);
  }

  /** Reads what `Catwalk::Kept.reply` gives. An object that the manifest already has comes back as itself. */
  resultOf(reply: Fields, context: CallContext): Value {
    const [result, returned, lent] = [reply.value(), reply.records(), reply.records()];
    for (const each of lent) {
      const { parts, holder } = this.loans.numbered(each.integer());
      const numbers = each.record();
      for (const part of parts) this.add(numbers.integer(), part, holder ?? part, context);
    }
    const known = new Map<Identity, Value>();
    const fresh: [bigint, Value][] = [];
    for (const each of returned) {
      const [number, part, hasChanged] = [each.integer(), each.value(), each.flag()];
      const copy = this.copies.get(number);
      if (!copy) fresh.push([number, part]);
      else if (!hasChanged || this.agrees(copy.value, part)) known.set(part, copy.value);
      else admitChange(copy.context, CHANGED_LATER);
    }
    const adopted = (part: Value): Value => (known.size > 0 ? this.loans.replaced(part, known) : part);
    for (const [number, part] of fresh) {
      this.add(number, adopted(part), adopted(part), context);
      if (typeof part === 'string') this.returnedTexts.add(part);
    }
    return adopted(result);
  }

  /** Gives what Ruby must do to its other copies: their numbers, and their new value. */
  follow(replacements: readonly Replacement[]): Value {
    return replacements.flatMap(({ before, after, value }) => {
      this.changed.push(before);
      if (isArray(value) || isHash(value)) this.successors.set(before, value);
      const numbers = this.numbers.get(before);
      if (!numbers) return [];
      this.numbers.delete(before);
      this.numbers.set(after, numbers);
      for (const number of numbers) this.numbered(number).value = value;
      return [[numbers, value]];
    });
  }

  admitFrozen(number: bigint): void {
    const what = 'has frozen an argument or the result of this call, and other code changes it in place';
    admitChange(this.numbered(number).context, what);
  }

  /** Reads what `Catwalk::Kept.changed` gives. */
  admitChanged(reply: Value): void {
    for (const each of new Fields([reply]).records()) {
      // A call that failed halfway has told us no numbers.
      const copy = this.copies.get(each.integer());
      if (copy && !this.agrees(copy.value, each.value())) admitChange(copy.context, CHANGED_LATER);
    }
  }

  private add(number: bigint, value: Value, identity: Identity, context: CallContext): void {
    if (this.copies.has(number)) return;
    this.copies.set(number, { value, context });
    if (typeof identity !== 'string') append(this.numbers, identity, number);
  }

  private numbered(number: bigint): Copy {
    const copy = this.copies.get(number);
    if (!copy) throw malformed('an unknown copy');
    return copy;
  }

  /** Rich values cannot be changed in place, and some do not come back from Ruby as they went. */
  private agrees(given: Value, inRuby: Value): boolean {
    let ours = given;
    for (let next = this.successors.get(ours); next; next = this.successors.get(ours)) ours = next;
    if (isHash(ours)) return isHash(inRuby) && this.agrees(ours.entries(), inRuby.entries());
    if (!isArray(ours)) return isRich(ours) || Object.is(ours, inRuby);
    return (
      isArray(inRuby) &&
      ours.length === inRuby.length &&
      ours.every((item, index) => this.agrees(item, inRuby[index] ?? null))
    );
  }
}
