import { groupBy, uniqueBy } from '../collections';
import {
  FILE_VERDICTS,
  SECTIONS,
  type EditedFile,
  type EditPlace,
  type TracedChange,
  type NodeDiff,
} from './change';
import { editText, summaryOf, VERDICT_TEXTS } from './wording';
import { countOf } from '../wording';

/** The same change, once, with every node that has it. */
export interface Group {
  key: string;
  summary: string;
  /** As the first of its nodes has it. */
  finding: TracedChange;
  members: { node: string; finding: TracedChange }[];
  nodes: string[];
  causes: EditPlace[];
}

const urgencyOf = (finding: TracedChange): number =>
  finding.type === 'problem' && finding.diagnostic.severity === 'error' ? 0 : 1;

/** By section; within one, errors and then the changes that reach the most nodes come first. */
export function groupFindings(nodes: readonly NodeDiff[]): Group[] {
  const all = nodes.flatMap(({ node, findings }) => findings.map((finding) => ({ node, finding })));
  const groups = [...groupBy(all, ({ finding }) => finding.key)].map(([key, members]): Group => {
    const [{ finding }] = members;
    const summary = summaryOf(finding);
    const varies =
      finding.genericSummary !== undefined && members.some((other) => summaryOf(other.finding) !== summary);
    return {
      key,
      finding,
      members,
      summary: (varies && finding.genericSummary) || summary,
      nodes: [...new Set(members.map(({ node }) => node))],
      causes: uniqueBy(
        members.flatMap((member) => member.finding.causes),
        editText,
      ),
    };
  });
  return groups.sort(
    (a, b) =>
      SECTIONS.indexOf(a.finding.section) - SECTIONS.indexOf(b.finding.section) ||
      urgencyOf(a.finding) - urgencyOf(b.finding) ||
      b.nodes.length - a.nodes.length ||
      (a.summary < b.summary ? -1 : Number(a.summary > b.summary)),
  );
}

export interface FileEffect extends EditedFile {
  groups: Group[];
  nodes: string[];
}

/** What each edited file affects, those that affect the most first, and then those in doubt. */
export function effectsOfFiles(files: readonly EditedFile[], groups: readonly Group[]): FileEffect[] {
  const links = groups.flatMap((group) =>
    [...new Set(group.causes.map(({ file }) => file))].map((file) => ({ file, group })),
  );
  const byFile = groupBy(links, ({ file }) => file);
  const effects = files.map((edited): FileEffect => {
    const caused = (byFile.get(edited.file) ?? []).map(({ group }) => group);
    const members = caused.flatMap((group) => group.members);
    const affected = members.filter(({ finding }) => finding.causes.some(({ file }) => file === edited.file));
    return { ...edited, groups: caused, nodes: [...new Set(affected.map(({ node }) => node))] };
  });
  const rank = ({ verdict, inconclusive }: FileEffect): number =>
    verdict === 'causes-changes' || inconclusive ? 0 : 1;
  return effects.sort(
    (a, b) =>
      rank(a) - rank(b) ||
      FILE_VERDICTS.indexOf(a.verdict) - FILE_VERDICTS.indexOf(b.verdict) ||
      b.nodes.length - a.nodes.length,
  );
}

export function effectText({ verdict, groups, nodes }: FileEffect): string {
  return verdict === 'causes-changes' && groups.length > 0
    ? `${countOf(groups.length, 'change')} on ${countOf(nodes.length, 'node')}`
    : VERDICT_TEXTS[verdict];
}

export const effectWithReason = (effect: FileEffect): string =>
  effectText(effect) + (effect.reason === undefined ? '' : `. ${effect.reason}`);
