/** What a proposed edit would do to the fleet. A fix, an upgrade's rewrites and a rename are all judged by this. */
import type { Basis } from './basis';
import { listOf } from './wording';

/** One difference, told once. */
export interface SideEffect {
  /** As in a report of `diff`. */
  sign: string;
  summary: string;
  nodes: string[];
}

/** A node is on one of `harmed`, `changed` and `unevaluated` at most. */
export interface EditEffect {
  /** How many nodes read an edited file. */
  readers: number;
  /** The nodes that have the problem which the edit is meant to fix. They are expected to change. */
  intended: string[];
  /** These get a new error or, if they are intended, lose a resource. */
  harmed: string[];
  /** These are not intended, and get other resources or another order. */
  changed: string[];
  /** Their compiles fell short, and might have got to the edited code otherwise. */
  unevaluated: string[];
  /** A class, a define or a parameter was compared with itself under its new name. */
  overlooksName?: true;
  /** The most important first. */
  changes: SideEffect[];
  basis: Basis;
}

/** Why the edit must not be made unless a person has looked, as a clause. Undefined if it is safe. */
export function objectionTo({
  harmed,
  changed,
  unevaluated,
  changes,
  basis,
}: EditEffect): string | undefined {
  const [verb, affected] = harmed.length > 0 ? ['harm', harmed] : ['change', changed];
  const [first] = affected;
  if (first !== undefined) {
    const example = changes.find(({ nodes }) => nodes.includes(first));
    return `it would ${verb} ${listOf(affected)}${example ? ` (${example.summary})` : ''}`;
  }
  if (unevaluated.length > 0) return `its effect on ${listOf(unevaluated)} was not evaluated`;
  return basis.nodes === 0 ? 'no node is known on which to try it' : undefined;
}

/** Orders the safer of two first. Equals keep their order, which is that of the author's intent. */
export const bySafety = (one: EditEffect, other: EditEffect): number =>
  one.harmed.length - other.harmed.length ||
  one.changed.length - other.changed.length ||
  one.unevaluated.length - other.unevaluated.length;

/** The effect in one sentence. */
export function describeEditEffect(effect: EditEffect): string {
  const { intended, readers } = effect;
  const objection = objectionTo(effect);
  if (objection !== undefined) return `${objection.charAt(0).toUpperCase()}${objection.slice(1)}.`;
  if (readers === 0) return 'No known node reads the edited files.';
  if (effect.overlooksName) return 'Every catalog stays as it is, apart from the new name.';
  return intended.length > 0
    ? `It changes no node but ${listOf(intended)}, which ${intended.length === 1 ? 'has' : 'have'} the problem.`
    : 'Every catalog stays as it is.';
}
