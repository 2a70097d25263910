import type { ValidationReport } from './api/validate';
import { countOf, listOf } from './wording';

/** What a validation did not look at, a sentence each. */
export function describeOmissions({ passedOver, unchecked }: ValidationReport): string[] {
  const sentences = [
    unchecked.length > 0 &&
      `Not checked, for want of a module: ${countOf(unchecked.length, 'name')} (${listOf(unchecked)}). 'catwalk modules install' fetches those that are pinned.`,
    passedOver.length > 0 && `Passed over, as no code, template or data of Puppet's: ${listOf(passedOver)}.`,
  ];
  return sentences.filter((sentence) => sentence !== false);
}
