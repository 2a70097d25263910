import type { Group } from '../../src-shared/diff/groups';

export const marksOf = ({ members }: Group): string[] => members.flatMap(({ finding }) => finding.mark ?? []);

/** The nodes on which the change has not been reviewed as it now is. */
export const unreviewedNodes = ({ members }: Group, reviewed: ReadonlySet<string>): string[] => [
  ...new Set(members.filter(({ finding }) => !reviewed.has(finding.mark ?? '')).map(({ node }) => node)),
];

export const isReviewed = ({ members }: Group, reviewed: ReadonlySet<string>): boolean =>
  members.every(({ finding }) => reviewed.has(finding.mark ?? ''));
