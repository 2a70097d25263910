import { PuppetError } from '../error';
import {
  complement,
  ignoringCase,
  POSIX_CLASSES,
  range,
  SHORTHANDS,
  unicodeProperty,
  union,
  type CharacterSet,
} from './character-sets';

const MAX_DEPTH = 200;
const CONTROL_ESCAPES: Readonly<Record<string, number>> = {
  a: 7,
  b: 8,
  t: 9,
  n: 10,
  v: 11,
  f: 12,
  r: 13,
  e: 27,
};

/** Reads the parts of a Ruby regular expression that stand for a single character. */
export class Scanner {
  private position = 0;
  private depth = 0;

  constructor(private readonly source: string) {}

  get done(): boolean {
    return this.position >= this.source.length;
  }

  fault(problem: string): PuppetError {
    const shown = this.source.length > 80 ? `${this.source.slice(0, 77)}...` : this.source;
    return new PuppetError('bad-regex', `Invalid regular expression /${shown}/: ${problem}`);
  }

  sees(text: string): boolean {
    return this.source.startsWith(text, this.position);
  }

  skip(text: string): boolean {
    const found = this.sees(text);
    if (found) this.position += text.length;
    return found;
  }

  /** `pattern` must be sticky. */
  scan(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.source);
    if (found) this.position = pattern.lastIndex;
    return found;
  }

  nested<Result>(read: () => Result): Result {
    if (++this.depth > MAX_DEPTH) throw this.fault(`it is nested more than ${MAX_DEPTH} deep`);
    const result = read();
    this.depth--;
    return result;
  }

  character(): number {
    const code = this.source.codePointAt(this.position);
    if (code === undefined) throw this.fault('it ends too early');
    this.position += code > 0xffff ? 2 : 1;
    return code;
  }

  /** What follows a backslash: one character's code, or a set such as `\d`. */
  escape(): number | CharacterSet {
    const [, kind = '', caret, property] = this.scan(/([pP])\{(\^?)([^}]*)\}/y) ?? [];
    if (property !== undefined) {
      const set = unicodeProperty(property);
      if (!set) throw this.fault(`there is no character property '${property}'`);
      return (kind === 'P') === (caret === '^') ? set : complement(set);
    }
    const letter = this.scan(/[dwsh]/iy)?.[0] ?? '';
    const shorthand = SHORTHANDS[letter.toLowerCase()];
    if (shorthand) return letter in SHORTHANDS ? shorthand : complement(shorthand);
    return this.escapedCode();
  }

  private escapedCode(): number {
    const hex = this.scan(/x([\da-fA-F]{1,2})|u([\da-fA-F]{4})|u\{ *([\da-fA-F]{1,6}) *\}/y);
    if (hex) {
      const code = parseInt(hex[1] ?? hex[2] ?? hex[3] ?? '', 16);
      if (code > 0x10ffff) throw this.fault('it has a code point beyond Unicode');
      return code;
    }
    if (this.sees('x') || this.sees('u')) throw this.fault('it has an incomplete \\x or \\u escape');
    const octal = this.scan(/[0-7]{1,3}/y);
    if (octal) return parseInt(octal[0], 8);
    if (this.scan(/c|C-/y)) return this.character() & 0x1f;
    const code = this.character();
    return CONTROL_ESCAPES[String.fromCodePoint(code)] ?? code;
  }

  /** What follows an opening bracket. */
  characterClass(ignoreCase: boolean): CharacterSet {
    const negated = this.skip('^');
    const leadingBracket = this.skip(']') ? [range(93, 93)] : [];
    const operands = [[...leadingBracket, ...this.classMembers(ignoreCase)]];
    while (this.skip('&&')) operands.push(this.classMembers(ignoreCase));
    this.skip(']');
    const unions = operands.map(union);
    const members: CharacterSet = (code) => unions.every((set) => set(code));
    const folded = ignoreCase ? ignoringCase(members) : members;
    return negated ? complement(folded) : folded;
  }

  private classMembers(ignoreCase: boolean): CharacterSet[] {
    const members: CharacterSet[] = [];
    while (!this.sees(']') && !this.sees('&&')) {
      if (this.done) throw this.fault("a '[' is never closed");
      const isNested = this.sees('[') && !this.sees('[:');
      const first = this.classMember(ignoreCase);
      const isRange = !isNested && this.scan(/-(?![\][]|&&|$)/y);
      const last = isRange ? this.classMember(ignoreCase) : first;
      if (typeof first === 'number' && typeof last === 'number' && first <= last)
        members.push(range(first, last));
      else if (typeof first !== 'number' && !isRange) members.push(first);
      else
        throw this.fault("a '-' in a character class does not stand between a lower and a higher character");
    }
    return members;
  }

  private classMember(ignoreCase: boolean): number | CharacterSet {
    if (this.skip('\\')) return this.escape();
    const [, caret, name] = this.scan(/\[:(\^?)([a-z]+):\]/y) ?? [];
    if (name !== undefined) {
      const set = POSIX_CLASSES.get(name);
      if (!set) return (code) => `[:${caret}${name}`.includes(String.fromCodePoint(code));
      return caret ? complement(set) : set;
    }
    return this.skip('[') ? this.nested(() => this.characterClass(ignoreCase)) : this.character();
  }
}
