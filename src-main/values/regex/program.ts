import { remembered, type CharacterSet } from './character-sets';
import type { Anchor, Group, GroupKey, Pattern, Syntax } from './syntax';

/** A step of the matcher. Each leads to `next`; they form a graph with loops. */
export type Step =
  | { readonly op: 'match' | 'return' }
  | { readonly op: 'literal'; readonly code: number; readonly next: Step }
  | { readonly op: 'set'; readonly set: CharacterSet; readonly next: Step }
  | Fork
  | { readonly op: 'anchor'; readonly anchor: Anchor; readonly next: Step }
  | { readonly op: 'mark'; readonly register: number; readonly next: Step }
  | { readonly op: 'close'; readonly group: number; readonly register: number; readonly next: Step }
  | { readonly op: 'if-moved'; readonly register: number; readonly next: Step; readonly otherwise: Step }
  | {
      readonly op: 'if-captured';
      readonly groups: readonly number[];
      readonly next: Step;
      readonly otherwise: Step;
    }
  | {
      readonly op: 'backreference';
      readonly groups: readonly number[];
      readonly ignoreCase: boolean;
      readonly next: Step;
    }
  | { readonly op: 'back'; readonly count: number; readonly next: Step }
  | { readonly op: 'atomic' | 'look' | 'look-not'; readonly body: Step; readonly next: Step }
  | { readonly op: 'call'; readonly group: number; readonly next: Step };

/** Tries `next`, and `otherwise` if that fails. */
interface Fork {
  readonly op: 'fork';
  readonly id: number;
  next: Step;
  otherwise: Step;
}

/** Group `n` keeps its start in register `2n` and its end in `2n + 1`. Group 0 is the whole match. */
export interface Program {
  readonly start: Step;
  readonly subroutines: ReadonlyMap<number, Step>;
  /** Of groups 1 and up; null for one that has only a number. */
  readonly names: readonly (string | null)[];
  readonly registerCount: number;
  readonly forkCount: number;
  /** Whether what a step can match depends on more than the position in the text. */
  readonly hasContext: boolean;
}

const MAX_STEPS = 300_000;
const MATCH: Step = { op: 'match' };

export const compileProgram = (syntax: Syntax): Program => new Compiler(syntax).program();

/** Builds each piece backwards, from the step that follows it. */
class Compiler {
  private readonly called = new Set<number>();
  private readonly sets = new Map<CharacterSet, CharacterSet>();
  private readonly numbers: ReadonlyMap<Group, number>;
  private registerCount: number;
  private forkCount = 0;
  private size = 0;
  private hasContext = false;

  constructor(private readonly syntax: Syntax) {
    this.numbers = new Map(syntax.groups.map((group, index) => [group, index + 1]));
    this.registerCount = 2 * (syntax.groups.length + 1);
  }

  program(): Program {
    const { pattern, groups } = this.syntax;
    const start = this.step(pattern, MATCH);
    const subroutines = new Map<number, Step>();
    for (const group of this.called)
      subroutines.set(group, this.step(groups[group - 1] ?? pattern, { op: 'return' }));
    const { registerCount, forkCount, hasContext } = this;
    return {
      start,
      subroutines,
      names: groups.map(({ name }) => name),
      registerCount,
      forkCount,
      hasContext,
    };
  }

  private step(pattern: Pattern, next: Step): Step {
    if (++this.size > MAX_STEPS) throw this.syntax.fault('its repeat counts make it too large');
    switch (pattern.kind) {
      case 'literal':
        return { op: 'literal', code: pattern.code, next };
      case 'set': {
        const set = this.sets.get(pattern.set) ?? remembered(pattern.set);
        this.sets.set(pattern.set, set);
        return { op: 'set', set, next };
      }
      case 'sequence':
        return pattern.parts.reduceRight((after, part) => this.step(part, after), next);
      case 'choice':
        return this.firstOf(pattern.parts.map((part) => this.step(part, next)));
      case 'group':
        return this.group(pattern, next);
      case 'repeat':
        return this.repeat(pattern, next);
      case 'atomic':
        return { op: 'atomic', body: this.step(pattern.body, MATCH), next };
      case 'look': {
        const body = pattern.behind ? this.behind(pattern.body) : this.step(pattern.body, MATCH);
        return { op: pattern.negated ? 'look-not' : 'look', body, next };
      }
      case 'anchor':
        return { op: 'anchor', anchor: pattern.anchor, next };
      case 'keep':
        return { op: 'mark', register: 0, next };
      case 'backreference':
        return {
          op: 'backreference',
          groups: this.groupsOf(pattern.group),
          ignoreCase: pattern.ignoreCase,
          next,
        };
      case 'conditional': {
        const groups = this.groupsOf(pattern.group);
        return {
          op: 'if-captured',
          groups,
          next: this.step(pattern.yes, next),
          otherwise: this.step(pattern.no, next),
        };
      }
      case 'call': {
        const [group = 0] = pattern.group === 0 ? [] : this.groupsOf(pattern.group);
        this.hasContext = true;
        this.called.add(group);
        return { op: 'call', group, next };
      }
    }
  }

  private fork(next: Step, otherwise: Step): Fork {
    return { op: 'fork', id: this.forkCount++, next, otherwise };
  }

  private firstOf(alternatives: Step[]): Step {
    return alternatives.reduceRight((otherwise, next) => this.fork(next, otherwise));
  }

  private group(group: Group, next: Step): Step {
    const number = this.numbers.get(group);
    if (number === undefined) return this.step(group.body, next);
    const register = this.registerCount++;
    return {
      op: 'mark',
      register,
      next: this.step(group.body, { op: 'close', group: number, register, next }),
    };
  }

  private repeat({ body, min, max, lazy }: Extract<Pattern, { kind: 'repeat' }>, next: Step): Step {
    const ordered = (again: Step): [Step, Step] => (lazy ? [next, again] : [again, next]);
    let start = next;
    if (max === Infinity) {
      const loop = this.fork(next, next);
      [loop.next, loop.otherwise] = ordered(this.round(body, loop, next));
      start = loop;
    } else {
      for (let count = min; count < max; count++) start = this.fork(...ordered(this.step(body, start)));
    }
    for (let count = 0; count < min; count++) start = this.step(body, start);
    return start;
  }

  /** A round that consumes nothing ends the loop. */
  private round(body: Pattern, loop: Step, exit: Step): Step {
    if (body.kind === 'literal' || body.kind === 'set') return this.step(body, loop);
    const register = this.registerCount++;
    return {
      op: 'mark',
      register,
      next: this.step(body, { op: 'if-moved', register, next: loop, otherwise: exit }),
    };
  }

  private behind(body: Pattern): Step {
    const alternatives = body.kind === 'choice' ? body.parts : [body];
    return this.firstOf(
      alternatives.map((part) => {
        const count = fixedLength(part);
        if (Number.isNaN(count)) throw this.syntax.fault('a look-behind must have a fixed length');
        return { op: 'back', count, next: this.step(part, MATCH) };
      }),
    );
  }

  /** Several groups may share a name; the last comes first. */
  private groupsOf(key: GroupKey): number[] {
    this.hasContext = true;
    const found = [...this.numbers].filter(([{ name }, number]) => (name ?? number) === key);
    if (found.length === 0) throw this.syntax.fault(`it refers to a group ${key} that it does not have`);
    return found.map(([, number]) => number).reverse();
  }
}

/** In characters; NaN if it varies. */
function fixedLength(pattern: Pattern): number {
  switch (pattern.kind) {
    case 'literal':
    case 'set':
      return 1;
    case 'sequence':
      return pattern.parts.reduce((sum, part) => sum + fixedLength(part), 0);
    case 'choice':
      return pattern.parts.map(fixedLength).reduce((one, other) => (one === other ? one : NaN));
    case 'group':
      return fixedLength(pattern.body);
    case 'repeat':
      return pattern.min === pattern.max ? pattern.min * fixedLength(pattern.body) : NaN;
    case 'anchor':
    case 'look':
    case 'keep':
      return 0;
    default:
      return NaN;
  }
}
