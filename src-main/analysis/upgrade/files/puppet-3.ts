/** Habits of Puppet 3 that show in the text, and that the newer Puppet only trips over once it runs them. */
import type { UpgradeFinding } from '../../../../src-shared/upgrade';
import { isSurelyLegacyFact } from '../../../compiler';
import { editOf, textOf, walk } from '../../../language';
import type { Program } from '../../../language/ast';
import { bareNamesIn } from '../../../ruby/parse';
import type { Workspace } from '../../editor';
import type { ListedFile } from '../../validate';
import { TYPES_AND_AGENT } from '../causes';
import { findingAt, wholeFile, withFix } from './finding';
import type { OwnVariables } from './variables';

/** A template's own methods, which hide a variable of the same name. */
const METHODS = [
  'scope',
  'file',
  'classes',
  'tags',
  'all_tags',
  'puts',
  'binding',
  'rand',
  'hash',
  'method',
  'display',
];

export function bareNamesOf(template: ListedFile, today: Workspace, own: OwnVariables): UpgradeFinding[] {
  const isVariable = (name: string): boolean =>
    ['name', 'title', 'environment'].includes(name) ||
    isSurelyLegacyFact(name) ||
    own.isGlobal(name) ||
    own.mayReach(template, name);
  return bareNamesIn(wholeFile(today, template.path))
    .filter((span) => !METHODS.includes(textOf(span)) && isVariable(textOf(span)))
    .map((span) =>
      withFix(
        findingAt(span, 'bare-names', 'fails', `A template must write @${textOf(span)}.`),
        'Write @ before the name',
        editOf({ ...span, end: span.start }, '@'),
      ),
    );
}

export function numericModesIn(program: Program): UpgradeFinding[] {
  const found: UpgradeFinding[] = [];
  walk(program, (node, ancestors) => {
    if (node.kind !== 'attribute' || node.name.text !== 'mode' || node.value.kind !== 'integer') return;
    const owner = ancestors.findLast((each) => each.kind === 'resource' || each.kind === 'resource-defaults');
    if (!owner || textOf(owner.type).toLowerCase() !== 'file') return;
    const finding = findingAt(node, TYPES_AND_AGENT.id, 'fails', "A file's mode must be a string.");
    found.push(withFix(finding, 'Quote the number', editOf(node.value, `'${node.value.text}'`)));
  });
  return found;
}
