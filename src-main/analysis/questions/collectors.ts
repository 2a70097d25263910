import type { CollectorExplanation } from '../../../src-shared/explanation';
import type { Assignment, Collection, Resource } from '../../compiler/model';
import { textOf } from '../../language';
import type { Analysis } from '../analyse';
import { at, headOf, showValue } from '../explain/wording';

function changesBy(collection: Collection, { parameters }: Resource): Assignment[] {
  return [...parameters.values()].flatMap((latest) => {
    let each: Assignment | undefined = latest;
    while (each && each.collection !== collection) each = each.previous;
    return each ?? [];
  });
}

/** What each run of each collector matched, realized and changed. */
export function explainCollectors({ compilation }: Analysis, showSensitive = false): CollectorExplanation[] {
  return compilation.history.collections.flatMap((collection) => {
    if (!collection.syntax) return [];
    const head = headOf(collection.syntax);
    const matched = [...collection.matched].map((resource) => ({
      ref: resource.ref,
      realized: resource.realizedBy === collection,
      changes: changesBy(collection, resource).map(({ name, value, previous }) => ({
        name,
        ...(previous && { from: showValue(previous.value, showSensitive) }),
        to: showValue(value, showSensitive),
      })),
    }));
    return [{ ...at(head), text: textOf(head), container: collection.container.ref, matched }];
  });
}
