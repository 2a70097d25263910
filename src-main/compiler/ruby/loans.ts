/**
 * In Puppet, Ruby code holds a variable's own array, hash or string, so what it does to that lasts. Here it
 * gets a copy on loan, and reports what it has changed. Values are shared among compiles and never altered:
 * each variable that holds a changed one is bound anew. The counterpart is `resources/ruby/catwalk/loans.rb`.
 */
import type { Fields } from '../../ruby/sandbox/wire/fields';
import { malformed } from '../../ruby/sandbox/wire/marshal-reader';
import { isArray, isHash, PuppetHash, type Value } from '../../values/value';
import type { CallContext, VariableAccess } from '../context';
import type { Binding, Origin } from '../model';

const FROZEN_VARIABLES = ['facts', 'trusted', 'server_facts'];

interface Loan {
  /** The value, and then every array and hash inside it. */
  parts: readonly Value[];
  /** A string has no identity, so it is known by its variable. */
  holder: Binding | undefined;
}

export class Loans {
  private loans: Loan[] = [];
  private readonly numbers = new Map<Binding | Value, number>();
  private readonly firstBindings = new WeakMap<Binding, Binding>();
  private readonly frozen = new Set<PuppetHash>();

  /** To be called before anything is lent. Facts cannot be changed, and so each of their hashes is sent only once. */
  freezeFacts(context: CallContext): void {
    const { frozen } = this;
    if (frozen.size > 0 || !context.dialect.structuredFacts) return;
    const top = context.variables.topScope();
    for (const root of FROZEN_VARIABLES.map((name) => top.get(name)?.value ?? null))
      if (isHash(root)) frozen.add(root);
    for (const hash of frozen) for (const item of hash.values()) if (isHash(item)) frozen.add(item);
  }

  isFrozen(hash: PuppetHash): boolean {
    return this.frozen.has(hash);
  }

  /** The loan's number and its parts. A value that cannot change has no number. */
  lend(value: Value, variable?: Binding): Value {
    const holder = typeof value === 'string' ? variable : undefined;
    if (!holder && !this.isChangeable(value)) return [null, [value]];
    let number = this.numbers.get(holder ?? value);
    if (number === undefined) {
      number = this.loans.push({ parts: this.partsOf(value), holder }) - 1;
      this.numbers.set(holder ?? value, number);
    }
    return [BigInt(number), this.loans[number]?.parts ?? [value]];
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

  /** Each change is a loan's number, a part's position and its new value. `causes` are all that the Ruby read. */
  keep(changes: readonly Fields[], variables: VariableAccess, causes: readonly Origin[]): void {
    const replacements = new Map<Binding | Value, Value>();
    for (const change of changes) {
      const loan = this.loans[Number(change.integer())];
      const part = loan?.parts[Number(change.integer())];
      if (!loan || part === undefined) throw malformed('an unknown loan');
      replacements.set(loan.holder ?? part, change.value());
    }
    const rebound = new Map<Binding, Binding>();
    variables.rebind((binding) => {
      const value = replacements.get(binding) ?? this.replaced(binding.value, replacements);
      if (value === binding.value) return undefined;
      const changed = { ...binding, value, inputs: [...new Set([binding, ...causes])] };
      rebound.set(binding, changed);
      this.firstBindings.set(changed, this.firstOf(binding));
      return changed;
    });
    this.numbers.clear();
    for (const [number, loan] of this.loans.entries()) {
      loan.holder &&= rebound.get(loan.holder) ?? loan.holder;
      loan.parts = loan.holder
        ? [loan.holder.value]
        : loan.parts.map((part) => this.replaced(part, replacements));
      this.numbers.set(loan.holder ?? loan.parts[0] ?? null, number);
    }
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
  private replaced(value: Value, replacements: Map<Binding | Value, Value>): Value {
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
