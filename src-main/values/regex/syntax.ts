import { PuppetError } from '../error';
import { ignoringCase, NEWLINE, range, type CharacterSet } from './character-sets';
import { Scanner } from './scanner';

/** Each is named by the character that writes it, with or without a backslash. */
export type Anchor = '^' | '$' | 'A' | 'z' | 'Z' | 'b' | 'B' | 'G';

export interface Group {
  readonly kind: 'group';
  readonly name: string | null;
  body: Pattern;
}

/** A group's name, or its number. */
export type GroupKey = string | number;

export type Pattern =
  | Group
  | { readonly kind: 'literal'; readonly code: number }
  | { readonly kind: 'set'; readonly set: CharacterSet }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Pattern[] }
  | {
      readonly kind: 'repeat';
      readonly body: Pattern;
      readonly min: number;
      readonly max: number;
      readonly lazy: boolean;
    }
  | { readonly kind: 'atomic'; readonly body: Pattern }
  | { readonly kind: 'look'; readonly body: Pattern; readonly behind: boolean; readonly negated: boolean }
  | { readonly kind: 'anchor'; readonly anchor: Anchor }
  | { readonly kind: 'keep' }
  | { readonly kind: 'backreference'; readonly group: GroupKey; readonly ignoreCase: boolean }
  | { readonly kind: 'call'; readonly group: GroupKey }
  | { readonly kind: 'conditional'; readonly group: GroupKey; readonly yes: Pattern; readonly no: Pattern };

export interface Syntax {
  readonly pattern: Pattern;
  /** Those that capture, in order. Where any group is named, the unnamed ones do not. */
  readonly groups: readonly Group[];
  fault(problem: string): PuppetError;
}

const NOTHING: Pattern = { kind: 'sequence', parts: [] };
const MAX_REPEAT = 100_000;
const MAX_STACKED_QUANTIFIERS = 20;
const ANCHORS: readonly Anchor[] = ['A', 'z', 'Z', 'b', 'B', 'G'];
const MACROS = { R: '(?>\\r\\n|[\\n-\\r\\u0085\\u2028\\u2029])', X: '(?>\\r\\n|\\P{M}\\p{M}*|\\p{M}+)' };

/** Parses Ruby's (Onigmo's) syntax. */
export function parseRegex(source: string): Syntax {
  const scanner = new Scanner(source);
  const parser = new Parser(scanner);
  const pattern = parser.choice('');
  if (!scanner.done) throw scanner.fault("a ')' closes nothing");
  const named = parser.groups.filter(({ name }) => name !== null);
  return {
    pattern,
    groups: named.length > 0 ? named : parser.groups,
    fault: (problem) => scanner.fault(problem),
  };
}

/** `flags` holds the letters of the options in force: `i`, `m` and `x`. */
class Parser {
  readonly groups: Group[] = [];

  constructor(private readonly scanner: Scanner) {}

  choice(flags: string): Pattern {
    return { kind: 'choice', parts: this.alternatives(flags) };
  }

  private alternatives(flags: string): Pattern[] {
    return this.scanner.nested(() => {
      const parts = [this.sequence(flags)];
      while (this.scanner.skip('|')) parts.push(this.sequence(flags));
      return parts;
    });
  }

  private sequence(flags: string): Pattern {
    const { scanner } = this;
    const parts: Pattern[] = [];
    for (this.skipComments(flags); !scanner.done && !scanner.sees('|') && !scanner.sees(')');) {
      // A bare (?i) reaches to the end of its group, later alternatives included.
      const options = scanner.scan(/\(\?(?=[imxadu-])([imxadu]*)(?:-([imx]*))?\)/y);
      parts.push(options ? this.choice(changeFlags(flags, options)) : this.repeated(this.atom(flags), flags));
    }
    return { kind: 'sequence', parts };
  }

  private skipComments(flags: string): void {
    const comment = flags.includes('x')
      ? /[ \t-\r]+|#[^\n]*|\(\?#(?:\\.|[^)\\])*\)/y
      : /\(\?#(?:\\.|[^)\\])*\)/y;
    while (this.scanner.scan(comment));
  }

  private repeated(atom: Pattern, flags: string): Pattern {
    let pattern = atom;
    for (let count = 0; count < MAX_STACKED_QUANTIFIERS; count++) {
      this.skipComments(flags);
      const repeat = this.quantifier(pattern);
      if (!repeat) return pattern;
      pattern = repeat;
    }
    throw this.scanner.fault('it has too many quantifiers in a row');
  }

  private quantifier(body: Pattern): Pattern | undefined {
    const [, sign, mode] = this.scanner.scan(/([*+?])([?+]?)/y) ?? [];
    if (sign) {
      const [min, max] = [sign === '+' ? 1 : 0, sign === '?' ? 1 : Infinity];
      const repeat: Pattern = { kind: 'repeat', body, min, max, lazy: mode === '?' };
      return mode === '+' ? { kind: 'atomic', body: repeat } : repeat;
    }
    const [, lower, comma, upper] = this.scanner.scan(/\{(?=,?\d)(\d*)(,?)(\d*)\}/y) ?? [];
    if (lower === undefined) return undefined;
    if (Math.max(Number(lower), Number(upper)) > MAX_REPEAT)
      throw this.scanner.fault('a repeat count is too big');
    const [min, max] = [Number(lower), comma ? Number(upper || Infinity) : Number(lower)];
    if (min > max) return { kind: 'atomic', body: { kind: 'repeat', body, min: max, max: min, lazy: false } };
    return { kind: 'repeat', body, min, max, lazy: comma === ',' && this.scanner.skip('?') };
  }

  private atom(flags: string): Pattern {
    const { scanner } = this;
    if (this.quantifier(NOTHING)) throw scanner.fault('a quantifier has nothing to repeat');
    if (scanner.skip('^')) return { kind: 'anchor', anchor: '^' };
    if (scanner.skip('$')) return { kind: 'anchor', anchor: '$' };
    if (scanner.skip('.'))
      return { kind: 'set', set: flags.includes('m') ? () => true : (code) => code !== NEWLINE };
    if (scanner.skip('[')) return { kind: 'set', set: scanner.characterClass(flags.includes('i')) };
    if (scanner.skip('\\')) return this.escape(flags);
    if (!scanner.skip('(')) return single(scanner.character(), flags);
    const group = this.group(flags);
    if (!scanner.skip(')')) throw scanner.fault("a '(' is never closed");
    return group;
  }

  private group(flags: string): Pattern {
    const { scanner } = this;
    if (!scanner.skip('?')) return this.capture(null, flags);
    const look = scanner.scan(/(<?)([=!])/y);
    if (look)
      return { kind: 'look', behind: look[1] === '<', negated: look[2] === '!', body: this.choice(flags) };
    const name = scanner.scan(/<([^\d>-][^>]*)>|'([^\d'-][^']*)'/y);
    if (name) return this.capture(name[1] ?? name[2] ?? '', flags);
    if (scanner.skip('>')) return { kind: 'atomic', body: this.choice(flags) };
    const options = scanner.scan(/([imxadu]*)(?:-([imx]*))?:/y);
    if (options) return this.choice(changeFlags(flags, options));
    if (scanner.sees('~'))
      throw new PuppetError('unsupported', 'The absence operator (?~...) is not supported');
    const condition = scanner.scan(/\([<']?([^<>')]+)[>']?\)/y)?.[1];
    if (condition === undefined) throw scanner.fault("'(?' is followed by an unknown group option");
    const [yes = NOTHING, no = NOTHING] = this.alternatives(flags);
    return { kind: 'conditional', group: this.groupKey(condition), yes, no };
  }

  private capture(name: string | null, flags: string): Group {
    const group: Group = { kind: 'group', name, body: NOTHING };
    this.groups.push(group);
    group.body = this.choice(flags);
    return group;
  }

  private groupKey(text: string): GroupKey {
    if (!/^-?\d+$/.test(text)) return text;
    return text.startsWith('-') ? this.groups.length + 1 + Number(text) : Number(text);
  }

  private escape(flags: string): Pattern {
    const { scanner } = this;
    const ignoreCase = flags.includes('i');
    const anchor = ANCHORS.find((letter) => scanner.skip(letter));
    if (anchor) return { kind: 'anchor', anchor };
    if (scanner.skip('K')) return { kind: 'keep' };
    if (scanner.skip('R')) return parseRegex(MACROS.R).pattern;
    if (scanner.skip('X')) return parseRegex(MACROS.X).pattern;
    const [, letter, key] = scanner.scan(/([kg])[<']([^>']+)[>']/y) ?? [];
    if (key !== undefined) {
      const group = this.groupKey(key);
      return letter === 'g' ? { kind: 'call', group } : { kind: 'backreference', group, ignoreCase };
    }
    // \10 is an octal escape unless there are that many groups.
    const number = scanner.scan(this.groups.length < 10 ? /[1-9](?!\d)/y : /[1-9]\d?(?!\d)/y);
    if (number) return { kind: 'backreference', group: Number(number[0]), ignoreCase };
    const escaped = scanner.escape();
    return typeof escaped === 'number' ? single(escaped, flags) : { kind: 'set', set: escaped };
  }
}

function changeFlags(flags: string, [, on = '', off = '']: RegExpExecArray): string {
  return [...new Set(flags + on)].filter((flag) => !off.includes(flag)).join('');
}

const single = (code: number, flags: string): Pattern =>
  flags.includes('i') ? { kind: 'set', set: ignoringCase(range(code, code)) } : { kind: 'literal', code };
