/**
 * In Puppet, Ruby code holds a variable's own array, hash or string, so what it does to that lasts. Here it
 * gets a copy on loan, and reports what it has changed. Values are shared among compiles and never altered:
 * each variable that holds a changed one is bound anew. The counterpart is `resources/ruby/catwalk/loans.rb`.
 */
import { malformed, type Fields } from '../../ruby/sandbox';
import { isArray, isHash, PuppetHash, type Value } from '../../values';
import type { CallContext, VariableAccess } from '../context';
import type { Dialect } from '../dialects/dialect';
import { inexactAt } from '../inexact';
import type { Binding, Origin } from '../model';
import { isFrozenString, type StringSource } from '../string-sources';

/** What tells one object from another. For a string, that is its variable. */
export type Identity = Binding | Value;

export interface Replacement {
  readonly before: Identity;
  readonly after: Identity;
  readonly value: Value;
}

interface Changes {
  /** What each changed value has become, made of Ruby's copies. */
  readonly replacements: Map<Identity, Value>;
  /** The manifest's own array or hash, for each copy that is unchanged. */
  readonly originals: Map<Identity, Value>;
}

interface Loan {
  /** The value, and then every array and hash inside it. */
  parts: readonly Value[];
  /** A string has no identity, so it is known by its variable. */
  holder: Binding | undefined;
}

export class Loans {
  private loans: Loan[] = [];
  private readonly numbers = new Map<Identity, number>();
  private readonly firstBindings = new WeakMap<Binding, Binding>();
  private readonly frozen = new Set<PuppetHash>();

  constructor(private readonly dialect: Dialect) {}

  /** Facts cannot be changed, and so each of their hashes is sent only once. */
  freeze(hashes: readonly Value[]): void {
    const { frozen } = this;
    for (const root of hashes) if (isHash(root)) frozen.add(root);
    for (const hash of frozen) for (const item of hash.values()) if (isHash(item)) frozen.add(item);
  }

  isFrozen(hash: PuppetHash): boolean {
    return this.frozen.has(hash);
  }

  /** The loan's number and its parts. A value that cannot change has no number, and a frozen string says so. */
  lend(value: Value, source?: StringSource): Value[] {
    if (typeof value !== 'string') {
      return this.isChangeable(value) ? this.open(value, undefined) : [null, [value]];
    }
    if (this.dialect.values === 'typed' && isFrozenString(source)) return ['frozen', [value]];
    return this.open(value, source === 'frozen-literal' ? undefined : source);
  }

  /** The same, and where Ruby is to see undef as `:undef`: everywhere, or at some keys of each part. */
  lendWithUndef(context: CallContext, value: Value, source?: StringSource): Value[] {
    const loan = this.lend(value, source);
    if (this.dialect.rubyApi === 3) return [...loan, true];
    const { undefSymbols, span } = context;
    if (!undefSymbols.areIn(value)) return loan;
    if (undefSymbols.areUncertainIn(value))
      context.unknown(inexactAt(span, 'Ruby is given a collection that mixes nil with :undef'), null);
    return [...loan, this.partsOf(value).map((part) => undefSymbols.keysIn(part))];
  }

  numbered(number: bigint): Loan {
    const loan = this.loans[Number(number)];
    if (!loan) throw malformed('an unknown loan');
    return loan;
  }

  /** Loans end with the outermost request. */
  end(): void {
    this.loans = [];
    this.numbers.clear();
  }

  /** The variable as it was before Ruby changed it. */
  firstOf(binding: Binding): Binding {
    return this.firstBindings.get(binding) ?? binding;
  }

  /**
   * Each change is a loan's number, a part's position and its new value. Each of `held` is a loan's number and
   * Ruby's copies of its parts. `causes` are all that the Ruby read.
   */
  keep(
    changes: readonly Fields[],
    held: readonly Fields[],
    variables: VariableAccess,
    causes: readonly Origin[],
  ): Replacement[] {
    const replacements = new Map<Identity, Value>();
    for (const change of changes) {
      const loan = this.numbered(change.integer());
      const [part, value] = [loan.parts[Number(change.integer())], change.value()];
      if (part === undefined) throw malformed('an unknown loan');
      replacements.set(loan.holder ?? part, value);
      if (typeof part === 'string') loan.parts = [value];
    }
    const originals = new Map<Identity, Value>();
    for (const each of held) {
      const [{ parts }, copies] = [this.numbered(each.integer()), each.array()];
      parts.forEach((part, index) => {
        if (this.isChangeable(part) && !replacements.has(part)) originals.set(copies[index] ?? null, part);
      });
    }
    return this.replace({ replacements, originals }, variables, causes);
  }

  /** Binds anew each variable that holds something changed. What is unchanged inside it stays shared with others. */
  replace(
    { replacements, originals }: Changes,
    variables: VariableAccess,
    causes: readonly Origin[],
  ): Replacement[] {
    for (const [before, value] of replacements) replacements.set(before, this.replaced(value, originals));
    const rebound = new Map<Identity, Binding>();
    variables.rebind((binding) => {
      const value = replacements.get(binding) ?? this.replaced(binding.value, replacements);
      if (value === binding.value) return undefined;
      const changed = { ...binding, value, inputs: [...new Set([binding, ...causes])] };
      rebound.set(binding, changed);
      this.firstBindings.set(changed, this.firstOf(binding));
      return changed;
    });
    if (this.dialect.values === 'untyped')
      variables.revise((value) => this.replaced(value, replacements), causes);
    this.numbers.clear();
    for (const [number, loan] of this.loans.entries()) {
      loan.holder &&= rebound.get(loan.holder) ?? loan.holder;
      loan.parts = loan.parts.map((part) => this.replaced(part, replacements));
      this.numbers.set(loan.holder ?? loan.parts[0] ?? null, number);
    }
    return [...replacements]
      .filter(([before, value]) => before !== value)
      .map(([before, value]) => ({ before, after: rebound.get(before) ?? value, value }));
  }

  private open(value: Value, holder: Binding | undefined): Value[] {
    const isNameless = typeof value === 'string' && !holder;
    let number = isNameless ? undefined : this.numbers.get(holder ?? value);
    if (number === undefined) {
      number = this.loans.push({ parts: this.partsOf(value), holder }) - 1;
      this.numbers.set(holder ?? value, number);
    }
    return [BigInt(number), this.loans[number]?.parts ?? [value]];
  }

  private isChangeable(value: Value): value is readonly Value[] | PuppetHash {
    return isArray(value) || (isHash(value) && !this.isFrozen(value));
  }

  private partsOf(value: Value): Value[] {
    const parts = new Set([value]);
    for (const part of parts) {
      if (!this.isChangeable(part)) continue;
      for (const item of isArray(part) ? part : part.values()) if (this.isChangeable(item)) parts.add(item);
    }
    return [...parts];
  }

  /** The same object if nothing in it is replaced. Results join `replacements`, so what was shared stays shared. */
  replaced(value: Value, replacements: Map<Identity, Value>): Value {
    if (!this.isChangeable(value)) return value;
    const known = replacements.get(value);
    if (known !== undefined) return known;
    const before = isArray(value) ? value : [...value.values()];
    const after = before.map((item) => this.replaced(item, replacements));
    let result: Value = value;
    if (after.some((item, index) => !Object.is(item, before[index])))
      result = isArray(value)
        ? after
        : new PuppetHash(value.entries().map(([key], index) => [key, after[index] ?? null]));
    replacements.set(value, result);
    return result;
  }
}
