import { splitRef } from '../../src-shared/catalog';
import { detailsOf } from '../../src-shared/diff/details';
import type { TracedChange } from '../../src-shared/diff/change';
import type { Group } from '../../src-shared/diff/groups';
import { editText } from '../../src-shared/diff/wording';
import { isReviewed } from './reviews';

/** An empty text lets everything pass. */
export interface ChangeFilter {
  text: string;
  node: string;
  type: string;
  hidesReviewed: boolean;
}

export const NO_FILTER: ChangeFilter = { text: '', node: '', type: '', hidesReviewed: false };

/** The types of the resources that a finding is about. */
export function typesOf(finding: TracedChange): string[] {
  if (finding.type === 'assembled') return ['File'];
  const refs =
    finding.type === 'edge'
      ? [finding.from, finding.to]
      : finding.type === 'problem'
        ? (finding.diagnostic.resources ?? [])
        : [finding.resource];
  return refs.map((ref) => splitRef(ref).type);
}

const searchTexts = new WeakMap<TracedChange, string>();

/** Values and file contents count too. */
function searchTextOf({ finding, summary, causes }: Group): string {
  const values =
    searchTexts.get(finding) ??
    detailsOf(finding)
      .flatMap((detail) => (detail.kind === 'note' ? [detail.text] : [detail.label, detail.from, detail.to]))
      .join('\n')
      .toLowerCase();
  searchTexts.set(finding, values);
  return `${[summary, ...causes.map(editText)].join('\n').toLowerCase()}\n${values}`;
}

export function filterGroups(
  groups: Group[],
  { text, node, type, hidesReviewed }: ChangeFilter,
  reviewed: ReadonlySet<string>,
): Group[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return groups.filter(
    (group) =>
      !(hidesReviewed && isReviewed(group, reviewed)) &&
      (!node || group.nodes.includes(node)) &&
      (!type || typesOf(group.finding).includes(type)) &&
      words.every((word) => searchTextOf(group).includes(word)),
  );
}
