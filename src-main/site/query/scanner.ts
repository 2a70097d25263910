import { shorten } from '../../../src-shared/wording';
import { Refusal, Unsupported } from './errors';

const DEEPEST = 200;

/** A place in the text of a query. Patterns must be sticky. */
export class Scanner {
  at = 0;
  private depth = 0;

  constructor(private readonly text: string) {}

  /** Moves past a match, and any white space before it. */
  take(pattern: RegExp): string | undefined {
    const start = this.at;
    this.touching(/\s*/y);
    const found = this.touching(pattern);
    if (found === undefined) this.at = start;
    return found;
  }

  /** Moves past a match that starts right here. */
  touching(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  sees(pattern: RegExp): boolean {
    const start = this.at;
    const found = this.take(pattern);
    this.at = start;
    return found !== undefined;
  }

  expect(pattern: RegExp, what: string): string {
    return this.take(pattern) ?? this.fail(what);
  }

  fail(expected: string): never {
    this.touching(/\s*/y);
    const rest = this.text.slice(this.at).trim().replace(/\s+/g, ' ');
    throw new Refusal(`${expected} must come ${rest ? `before '${shorten(rest, 30)}'` : 'at its end'}`);
  }

  separated<Item>(separator: RegExp, item: () => Item): Item[] {
    const items = [item()];
    while (this.take(separator) !== undefined) items.push(item());
    return items;
  }

  nested<Result>(parse: () => Result): Result {
    if (++this.depth > DEEPEST) throw new Unsupported(`a query nested more than ${DEEPEST} deep`);
    const result = parse();
    this.depth--;
    return result;
  }
}
