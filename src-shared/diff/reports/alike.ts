/** One edit to a template changes twenty files in the same way. A reader wants to see that once. */
import { groupBy, uniqueBy } from '../../collections';
import { countOf } from '../../wording';
import { detailsOf, diffLines } from '../details';
import type { Group } from '../groups';
import { describe, editText } from '../wording';

/** Changes that add and remove the same lines. The first stands for all. */
export interface Alike extends Pick<Group, 'summary' | 'finding' | 'nodes' | 'causes'> {
  /** What each is about, if there are several. */
  subjects: string[];
}

/** Without the name of the file, the numbers of the lines and the lines around them. */
function editOf({ finding, key }: Group): string {
  if (finding.type !== 'resource' && finding.type !== 'assembled') return key;
  const edits = detailsOf(finding).map((detail) =>
    detail.kind === 'text' ? diffLines(detail.from, detail.to, 0).filter(({ sign }) => sign !== '@') : detail,
  );
  return edits.length === 0 ? key : JSON.stringify([finding.type, describe(finding).detail, edits]);
}

export function joinAlike(groups: readonly Group[]): Alike[] {
  return [...groupBy(groups, editOf).values()].map((members) => {
    const [first] = members;
    if (members.length === 1) return { ...first, subjects: [] };
    const { finding } = first;
    const { detail } = describe(finding);
    const subjects = [...new Set(members.map(({ summary }) => summary.slice(0, -`: ${detail}`.length)))];
    const isFile = (subject: string): boolean => finding.type === 'assembled' || subject.startsWith('File[');
    const count = countOf(subjects.length, subjects.every(isFile) ? 'file' : 'resource');
    return {
      finding,
      summary: subjects.length > 1 ? `${count}: ${detail}, all alike` : first.summary,
      subjects: subjects.length > 1 ? subjects : [],
      nodes: [...new Set(members.flatMap(({ nodes }) => nodes))],
      causes: uniqueBy(
        members.flatMap(({ causes }) => causes),
        editText,
      ),
    };
  });
}
