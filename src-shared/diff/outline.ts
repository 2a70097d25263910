import { describeBasis, describeGap, isSound, type FleetGap } from '../basis';
import { groupBy } from '../collections';
import type { Comparison, NodeDiff, Section } from './change';
import { effectsOfFiles, groupFindings, type FileEffect, type Group } from './groups';
import { describeSetUp } from './set-up';
import { editText, outcomeOf, SECTION_TITLES, verdictOf } from './wording';
import { countOf, listOf } from '../wording';

/** What every written report holds, in its order. */
export interface Outline {
  title: string;
  /** How the sides were compiled. Empty if neither was. */
  setUp: string;
  verdict: string;
  /** See `basisToShow`. */
  basis: string[];
  sections: { section: Section; title: string; isBookkeeping: boolean; groups: Group[] }[];
  files: FileEffect[];
  /** Those that are not simply unchanged. */
  notableNodes: NodeDiff[];
}

export const CONTEXT_LINES = 2;

const MOST_GAPS = 5;

/** A paragraph on what the verdict rests on, and one for each gap. None where that could not alter the verdict. */
export function basisToShow({ nodes, editedFiles, basis }: Comparison): string[] {
  if (isSound(basis) || nodes.length === 0 || outcomeOf(nodes, editedFiles) === 'same') return [];
  const edited = new Set<string | undefined>(editedFiles.map(({ file }) => file));
  const isEdited = ({ place }: FleetGap): number => Number(edited.has(place.file));
  const gaps = basis.gaps.toSorted((a, b) => isEdited(b) - isEdited(a)).slice(0, MOST_GAPS);
  const isLastOfItsKind = (index: number): boolean => gaps[index]?.remedy !== gaps[index + 1]?.remedy;
  return [
    describeBasis(basis),
    ...gaps.map((gap, index) => describeGap(gap) + (isLastOfItsKind(index) ? ` ${gap.remedy}` : '')),
  ];
}

export function outlineOf(comparison: Comparison): Outline {
  const { from, to, nodes, editedFiles } = comparison;
  const groups = groupFindings(nodes);
  return {
    title: `${from} → ${to}`,
    setUp: describeSetUp(comparison.setUp).join(' '),
    verdict: verdictOf(nodes, editedFiles, {
      drift: comparison.setUp.drift,
      leftOut: comparison.basis.leftOut,
    }),
    basis: basisToShow(comparison),
    sections: [...groupBy(groups, ({ finding }) => finding.section)].map(([section, members]) => ({
      section,
      title: SECTION_TITLES[section],
      isBookkeeping: section === 'bookkeeping',
      groups: members,
    })),
    files: effectsOfFiles(editedFiles, groups),
    notableNodes: nodes.filter(({ status, incomplete }) => status !== 'unchanged' || incomplete),
  };
}

export function nodesText({ nodes }: Pick<Group, 'nodes'>, total: number): string {
  return nodes.length === total && total > 1 ? `all ${countOf(total, 'node')}` : listOf(nodes, 3);
}

export function causesText({ causes, finding }: Pick<Group, 'causes' | 'finding'>): string | undefined {
  if (causes.length === 0) return undefined;
  return `${finding.untraced ? 'caused by one of' : 'caused by'} ${listOf(causes.map(editText), 5)}`;
}
