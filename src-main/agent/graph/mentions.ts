import { RELATIONSHIP_PARAMETERS } from '../../compiler/builtins';
import { type Arrow, type Assignment, isReference, referenceText } from '../../compiler/model';
import { interpolate, isArray, isTextList, type Value } from '../../values';
import { append } from '../../../src-shared/collections';
import type { Mention, OrderNode } from './graph';

/** The references in the value of a relationship metaparameter, as text. */
export function referencesIn(value: Value): string[] {
  if (value === null) return [];
  if (isArray(value)) return isTextList(value) ? [...value] : value.flatMap(referencesIn);
  return [isReference(value) ? referenceText(value) : interpolate(value)];
}

interface Source {
  readonly assignment: Assignment;
  readonly arrow: Arrow | undefined;
}

/** Who put each reference into the parameter. */
function sourcesOf(latest: Assignment): Map<string, Source[]> {
  const sources = new Map<string, Source[]>();
  let assignment: Assignment | undefined = latest;
  for (; assignment; assignment = assignment.appends ? assignment.previous : undefined) {
    if (assignment.cause !== 'arrow') {
      for (const reference of referencesIn(assignment.own))
        append(sources, reference, { assignment, arrow: undefined });
    }
    for (const { arrow, targets } of assignment.arrows ?? []) {
      for (const reference of targets) append(sources, reference, { assignment, arrow });
    }
  }
  return sources;
}

export function mentionsOf(holder: OrderNode, parameters = holder.resource.parameters): Mention[] {
  const mentions: Mention[] = [];
  for (const parameter of RELATIONSHIP_PARAMETERS) {
    const latest = parameters.get(parameter);
    if (!latest) continue;
    const sources = sourcesOf(latest);
    for (const reference of new Set(referencesIn(latest.value))) {
      for (const { assignment, arrow } of sources.get(reference) ?? [
        { assignment: latest, arrow: undefined },
      ]) {
        mentions.push({ kind: 'mention', holder, parameter, reference, assignment, arrow });
      }
    }
  }
  return mentions;
}
