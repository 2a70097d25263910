/** Follows a difference between two compiles back through their origins, to the first line where they part. */
import { groupBy } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import type { Assignment, Binding, Branch, Compilation, Origin, Resource } from '../../compiler/model';
import { placeOf, type Span } from '../../language';
import { strictEquals } from '../../values';
import { meanTheSame } from './equivalence';

type Computed = Assignment | Binding | Branch;

const isComputed = (origin: Origin): origin is Computed => 'inputs' in origin;

/** The two compiles may have parsed a file apart, so spans are matched by position. */
const spanKey = (span: Span | undefined): string => (span ? `${span.source.path}:${span.start}` : '');

const keyOf = (origin: Computed): string =>
  origin.origin === 'branch'
    ? `${spanKey(origin.node)} ${origin.container.ref}`
    : `${origin.origin} ${origin.name}`;

const tookAnotherWay = (one: Computed, other: Computed): boolean =>
  one.origin === 'branch' && other.origin === 'branch' && spanKey(one.taken) !== spanKey(other.taken);

function placeOfOrigin(origin: Computed): Place | undefined {
  if (origin.origin === 'branch')
    return placeOf(origin.node.kind === 'if' ? origin.node.condition : origin.node.subject);
  const data =
    origin.origin === 'assignment' &&
    origin.cause === 'data' &&
    origin.inputs.find((input) => input.origin === 'data');
  return data
    ? { file: data.file, line: data.line, column: data.column }
    : origin.span && placeOf(origin.span);
}

/** Looks for causes in one compile, given the other. */
export class Culprits {
  private readonly otherBranches: Map<string, Branch[]>;

  constructor(other: Compilation) {
    this.otherBranches = groupBy(other.history.branches, keyOf);
  }

  /** For a value that the other compile has differently, or not at all. */
  ofValue(mine: Computed, theirs: Computed | undefined): Place | undefined {
    const sameLine =
      theirs &&
      (mine.origin === 'branch' || theirs.origin === 'branch' || spanKey(mine.span) === spanKey(theirs.span));
    const deeper = sameLine ? this.amongInputs(mine.inputs, theirs.inputs) : this.amongGuards(mine.guard);
    return deeper ?? placeOfOrigin(mine);
  }

  /** For a resource that the other compile lacks. */
  ofResource(resource: Resource, other: Compilation): Place | undefined {
    let outermost = resource;
    for (let outer = resource.declaration.container; outer; outer = outer.declaration.container) {
      if (outer.declaration.form === 'built-in' || other.find(outer.type, outer.title)) break;
      outermost = outer;
    }
    const { guard, span, inputs } = outermost.declaration;
    const sibling = other.resources.find(
      ({ declaration }) => span && spanKey(declaration.span) === spanKey(span),
    );
    return (
      this.amongGuards(guard) ??
      this.amongInputs(inputs, sibling?.declaration.inputs ?? []) ??
      (span && placeOf(span))
    );
  }

  private amongGuards(innermost: Branch | undefined): Place | undefined {
    for (let guard = innermost; guard; guard = guard.guard) {
      const mine = guard;
      const theirs = this.otherBranches.get(keyOf(mine))?.find((branch) => tookAnotherWay(mine, branch));
      if (theirs) return this.ofValue(mine, theirs);
    }
    return undefined;
  }

  /** An input that differs in substance is a likelier cause than one that is only spelt differently. */
  private amongInputs(mine: readonly Origin[], theirs: readonly Origin[]): Place | undefined {
    const partners = new Map(theirs.filter(isComputed).map((origin) => [keyOf(origin), origin]));
    const pairs = mine.filter(isComputed).flatMap((origin) => {
      const partner = partners.get(keyOf(origin));
      return partner ? [[origin, partner] as const] : [];
    });
    const pair =
      pairs.find(([one, other]) =>
        one.origin === 'branch' ? tookAnotherWay(one, other) : !meanTheSame(one.value, other.value),
      ) ?? pairs.find(([one, other]) => one.origin !== 'branch' && !strictEquals(one.value, other.value));
    return pair && this.ofValue(...pair);
  }
}
