/**
 * What a compile notes at nearly every step, and few ever ask about. It goes into a plain list, which is many times
 * cheaper than a table, and is sorted when it is asked for or has grown long.
 */
import type { Variable } from '../language/ast';
import { LIMITS } from './limits';
import type { Binding, Resource } from './origins';

const MOST_UNSORTED = 50_000;

export interface Read {
  readonly binding: Binding;
  readonly container: Resource;
}

type ReadOf = Read & { readonly variable: Variable };

/** The first few reads of each variable. */
export class VariableReads {
  private readonly sorted = new Map<Variable, Read[]>();
  private unsorted: (ReadOf | (() => ReadOf[]))[] = [];

  add(variable: Variable, binding: Binding, container: Resource): void {
    if (this.unsorted.push({ variable, binding, container }) >= MOST_UNSORTED) this.sort();
  }

  /** For reads that need not even be listed until someone asks. */
  addLater(reads: () => ReadOf[]): void {
    this.unsorted.push(reads);
  }

  get byVariable(): ReadonlyMap<Variable, Read[]> {
    this.sort();
    return this.sorted;
  }

  private sort(): void {
    for (const read of this.unsorted.flatMap((each) => (typeof each === 'function' ? each() : each))) {
      const reads = this.sorted.get(read.variable);
      if (!reads) this.sorted.set(read.variable, [read]);
      else if (reads.length < LIMITS.tracedReads) reads.push(read);
    }
    this.unsorted = [];
  }
}

/** The text of every string literal and bare word that has been evaluated. */
export class Literals {
  private readonly sorted = new Set<string>();
  private unsorted: (string | readonly string[])[] = [];

  add(text: string): void {
    if (this.unsorted.push(text) >= MOST_UNSORTED) this.sort();
  }

  addAll(texts: readonly string[]): void {
    this.unsorted.push(texts);
  }

  has(text: string): boolean {
    this.sort();
    return this.sorted.has(text);
  }

  private sort(): void {
    for (const text of this.unsorted.flat()) this.sorted.add(text);
    this.unsorted = [];
  }
}
