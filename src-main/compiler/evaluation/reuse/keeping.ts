/** Turns what a recorder has noted into a passage. */
import type { Variable } from '../../../language/ast';
import type { Span } from '../../../language';
import type { Value } from '../../../values';
import type { Batch } from '../../catalog/declarations';
import type { Binding, Declarable, Origin, Resource } from '../../model';
import { NO_INPUTS } from '../../origins';
import type { Evaluator } from '../evaluator';
import { ValueKeeper } from './kept-values';
import type { BlankBatch, BlankOrigin, Effects, Passage, Role, Scopes, Slot, Step } from './passage';

interface Lists {
  readonly steps: Step[];
  readonly assigned: Binding[];
  readonly batches: { readonly batch: Batch; readonly role: Role }[];
  readonly reads: { readonly variable: Variable; readonly binding: Binding; readonly role: Role }[];
  readonly literals: string[];
  readonly optionalCode: Span[];
}

export interface Notes extends Lists {
  readonly scopes: Scopes;
  /** The origins from outside, each with its slot. */
  readonly borrowed: Map<Origin | undefined, Slot>;
  usesGlobals: boolean;
  readonly start: Lengths;
}

type Logged = 'branches' | 'operations' | 'renderings' | 'failedGuards';

/** How far everything had got between two statements. */
export interface Lengths extends Readonly<Record<keyof Lists | Logged | 'work' | 'depth', number>> {
  readonly reached: Span;
  readonly result?: { readonly value: Value; readonly inputs: readonly Origin[] } | undefined;
}

export const lengthsOf = ({ history, work, depth, statement }: Evaluator, lists: Lists): Lengths => ({
  steps: lists.steps.length,
  assigned: lists.assigned.length,
  batches: lists.batches.length,
  reads: lists.reads.length,
  literals: lists.literals.length,
  optionalCode: lists.optionalCode.length,
  branches: history.branches.length,
  operations: history.operations.length,
  renderings: history.renderings.length,
  failedGuards: history.failedGuards.length,
  work: work.steps,
  depth,
  reached: statement,
});

/** In steps of work. Less is evaluated as fast as it is checked, and more is a calculation that would fill the memory. */
const WORTH_KEEPING = { least: 12, most: 200_000 };

/** A define that looks one entry up in a large table must not compare the whole table for each of its titles. */
const ENTRIES_WORTH_COMPARING = { always: 200, perStep: 1 };

/** Undefined if it cannot be kept, or is not worth it. */
export function passageOf(
  evaluator: Evaluator,
  notes: Notes,
  end: Lengths,
  length: number,
): Passage | undefined {
  const { scopes, start, borrowed } = notes;
  const work = end.work - start.work;
  if (work > WORTH_KEEPING.most || (work < WORTH_KEEPING.least && !evaluator.attempt.recordsAll))
    return undefined;
  const { always, perStep } = ENTRIES_WORTH_COMPARING;
  const values = new ValueKeeper(evaluator.ruby, always + perStep * work);
  const steps = notes.steps.slice(0, end.steps);
  for (const step of steps) if (step.kind !== 'warning') values.keep(step.value, true);
  const blanks = new Blanks(notes, values);
  const effects = effectsOf(evaluator, notes, end, blanks);
  if (!values.isKeepable || !blanks.isKeepable) return undefined;
  return {
    length,
    depth: start.depth,
    nodeIsTop: notes.usesGlobals ? scopes[1] === scopes[2] : undefined,
    steps,
    values: values.kept,
    borrowed: borrowed.size,
    origins: blanks.origins,
    lists: blanks.lists,
    effects,
    work,
    reached: end.reached,
  };
}

function effectsOf({ history }: Evaluator, notes: Notes, end: Lengths, blanks: Blanks): Effects {
  const { start } = notes;
  const { values, slotOf } = blanks;
  const operations = history.operations.slice(start.operations, end.operations);
  const branches = history.branches.slice(start.branches, end.branches);
  return {
    assigned: notes.assigned
      .slice(0, end.assigned)
      .map((binding) => ({ name: binding.name, slot: slotOf(binding) })),
    operations: operations.map(slotOf),
    branches: branches.map(slotOf),
    batches: notes.batches.slice(0, end.batches).map(({ batch, role }) => blanks.ofBatch(batch, role)),
    renderings: history.renderings
      .slice(start.renderings, end.renderings)
      .map(({ file, span, output, container }) => ({
        file,
        span,
        output: values.keep(output),
        container: blanks.roleOf(container),
      })),
    failedGuards: history.failedGuards
      .slice(start.failedGuards, end.failedGuards)
      .map(({ ref, span, container }) => ({ ref, span, container: blanks.roleOf(container) })),
    reads: notes.reads
      .slice(0, end.reads)
      .map(({ variable, binding, role }) => ({ variable, slot: slotOf(binding), role })),
    literals: notes.literals.slice(0, end.literals),
    optionalCode: notes.optionalCode.slice(0, end.optionalCode),
    result: {
      value: values.keep(end.result?.value ?? null),
      inputs: blanks.listOf(end.result?.inputs ?? NO_INPUTS),
    },
  };
}

/** Copies origins, with slots in place of the links between them. */
class Blanks {
  readonly origins: BlankOrigin[] = [];
  readonly lists: (readonly Slot[])[] = [];
  isKeepable = true;
  private readonly slots: Map<Origin | undefined, Slot>;
  private readonly listSlots = new Map<readonly Origin[], Slot>();

  constructor(
    private readonly notes: Notes,
    readonly values: ValueKeeper,
  ) {
    this.slots = new Map(notes.borrowed);
  }

  readonly slotOf = (origin: Origin): Slot => {
    let slot = this.slots.get(origin);
    if (slot === undefined) {
      const blank = this.blankOf(origin);
      this.slots.set(origin, (slot = this.notes.borrowed.size + this.origins.push(blank) - 1));
    }
    return slot;
  };

  /** Each round of a lambda has the list of its function, so lists are shared as they were. */
  listOf(origins: readonly Origin[]): Slot {
    let slot = this.listSlots.get(origins);
    if (slot === undefined) {
      const slots = origins.map(this.slotOf);
      this.listSlots.set(origins, (slot = this.lists.push(slots) - 1));
    }
    return slot;
  }

  roleOf(owner: Resource | Declarable | undefined): Role {
    const role = this.notes.scopes.findIndex(
      ({ resource, source }) => owner === resource || owner === source,
    );
    if (role > 0) this.notes.usesGlobals = true;
    this.isKeepable &&= role >= 0;
    return role as Role;
  }

  ofBatch({ typeName, form, titles, assignments, declaration }: Batch, role: Role): BlankBatch {
    return {
      role,
      typeName,
      form,
      titles: this.values.keep(titles),
      assignments: assignments.map(this.slotOf),
      declaration: {
        form: declaration.form,
        span: declaration.span,
        syntax: declaration.syntax,
        container: this.roleOf(declaration.container),
        source: this.roleOf(declaration.source),
        inputs: this.listOf(declaration.inputs),
        guard: declaration.guard && this.slotOf(declaration.guard),
      },
    };
  }

  private blankOf(origin: Origin): BlankOrigin {
    const { values } = this;
    if (origin.origin === 'file' || origin.origin === 'data' || origin.origin === 'unknown') return origin;
    if (origin.origin === 'operation') {
      const { kind, args, given, read, result, failure, secrets } = origin;
      return {
        origin: 'operation',
        kind,
        args: values.keep(args),
        given: this.listOf(given),
        read: this.listOf(read),
        result: values.keep(result),
        failure,
        secrets,
      };
    }
    const value = values.keep(origin.value);
    const inputs = this.listOf(origin.inputs);
    const guard = origin.guard && this.slotOf(origin.guard);
    if (origin.origin === 'variable')
      return { origin: 'variable', name: origin.name, value, span: origin.span, inputs, guard };
    if (origin.origin === 'branch') {
      const { node, taken, container } = origin;
      return { origin: 'branch', node, value, taken, inputs, guard, container: this.roleOf(container) };
    }
    const { cause, name, appends, span, syntax, source } = origin;
    return {
      origin: 'assignment',
      cause,
      name,
      value,
      own: value,
      appends,
      span,
      syntax,
      source: this.roleOf(source),
      inputs,
      guard,
    };
  }
}
