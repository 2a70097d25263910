import type { Place, Ref } from '../../../src-shared/diagnostic';
import type { Effect, Impact } from '../../../src-shared/upgrade';
import { finalParameters } from '../../compiler';
import { type Compilation, isInCatalog, type Resource } from '../../compiler/model';
import { puppetLiteral, strictEquals, type Value } from '../../values';
import { Culprits } from './culprit';
import { meanTheSame } from './equivalence';

export interface Difference {
  readonly impact: Impact;
  readonly effect: Effect;
  readonly place: Place;
}

const MAX_SHOWN = 200;

function shown(value: Value): string {
  const text = puppetLiteral(value);
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

/** A compile's catalog, ready to be compared. */
export class Outcome {
  readonly resources = new Map<Ref, { resource: Resource; parameters: Map<string, Value> }>();

  constructor(readonly compilation: Compilation) {
    for (const resource of compilation.resources.filter(isInCatalog)) {
      const parameters = finalParameters(resource, compilation.dialect);
      // The title of a node that is matched by a pattern is Puppet's own invention, and changes with its version.
      this.resources.set(resource.ref.replace(/^Node\[__node_regexp__/, 'Node['), { resource, parameters });
    }
  }

  /** Whether both catalogs agree on the thing that an effect is about. */
  agreesWith(other: Outcome, effect: Effect): boolean {
    const [mine, theirs] = [this.resources.get(effect.resource), other.resources.get(effect.resource)];
    if (effect.kind !== 'changed' || !mine || !theirs) return !mine === !theirs;
    return strictEquals(
      mine.parameters.get(effect.parameter) ?? null,
      theirs.parameters.get(effect.parameter) ?? null,
    );
  }
}

/** `afterErrors`: a resource may be absent from `after` only because of an error that is reported already. */
export function differences(before: Outcome, after: Outcome, afterErrors: boolean): Difference[] {
  const inBefore = new Culprits(after.compilation);
  const inAfter = new Culprits(before.compilation);
  const found: Difference[] = [];
  for (const [ref, old] of before.resources) {
    const now = after.resources.get(ref);
    if (!now && !afterErrors) {
      const place = inBefore.ofResource(old.resource, after.compilation) ?? {};
      found.push({ impact: 'changes', effect: { kind: 'removed', resource: ref }, place });
    }
    for (const parameter of now ? new Set([...old.parameters.keys(), ...now.parameters.keys()]) : []) {
      const [from, to] = [old.parameters.get(parameter) ?? null, now?.parameters.get(parameter) ?? null];
      if (strictEquals(from, to) || (afterErrors && to === null)) continue;
      const [mine, theirs] = [
        old.resource.parameters.get(parameter),
        now?.resource.parameters.get(parameter),
      ];
      const place = mine ? inBefore.ofValue(mine, theirs) : theirs && inAfter.ofValue(theirs, undefined);
      found.push({
        impact: meanTheSame(from, to) ? 'representation' : 'changes',
        effect: { kind: 'changed', resource: ref, parameter, from: shown(from), to: shown(to) },
        place: place ?? inBefore.ofResource(old.resource, after.compilation) ?? {},
      });
    }
  }
  for (const [ref, { resource }] of after.resources) {
    if (before.resources.has(ref) || before.compilation.skippedCode) continue;
    const place = inAfter.ofResource(resource, before.compilation) ?? {};
    found.push({ impact: 'changes', effect: { kind: 'added', resource: ref }, place });
  }
  return found;
}
