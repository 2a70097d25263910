import { groupBy } from '../../collections';
import { detailLines, type DiffLine } from '../details';
import type { Comparison, TracedChange } from '../change';
import { effectWithReason, type Group } from '../groups';
import { causesText, CONTEXT_LINES, nodesText, outlineOf } from '../outline';
import { signOf, statusText, summaryOf, type Sign } from '../wording';
import { countOf, listOf } from '../../wording';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';
export type Painter = (style: Style, text: string) => string;

const SIGN_STYLES: Record<Sign, Style> = { '+': 'green', '-': 'red', '~': 'yellow', '!': 'red', '>': 'cyan' };
const MOST_DETAIL_LINES = 40;
const MOST_IDLE_FILES = 20;

/** One change with its causes and details. `told` words it for a whole group. */
export function changeLines(
  finding: TracedChange,
  paint: Painter,
  verbose: boolean,
  told?: Pick<Group, 'summary' | 'causes'> & { where: string },
): string[] {
  const lineText = ({ sign, text }: DiffLine): string => {
    if (sign === '@') return paint('dim', `  ${text}`);
    return sign === ' ' ? `  ${text}` : paint(SIGN_STYLES[sign], `${sign} ${text}`);
  };
  const sign = signOf(finding);
  const details = detailLines(finding, CONTEXT_LINES);
  const shown =
    verbose || details.length <= MOST_DETAIL_LINES + 1 ? details : details.slice(0, MOST_DETAIL_LINES);
  const about = [told?.where, causesText({ finding, causes: (told ?? finding).causes })]
    .filter(Boolean)
    .join('; ');
  const rest = [
    ...(about ? [paint('dim', about)] : []),
    ...shown.map(lineText),
    ...(shown === details
      ? []
      : [paint('dim', `  … ${details.length - shown.length} more lines; see --verbose`)]),
  ];
  return [
    `${paint(SIGN_STYLES[sign], sign)} ${told?.summary ?? summaryOf(finding)}`,
    ...rest.map((line) => `    ${line}`),
  ];
}

/** Without `verbose`, long details are cut short and bookkeeping is only counted, unless it is all there is. */
export function writeDiffText(comparison: Comparison, paint: Painter, verbose: boolean): string {
  const { title, setUp, verdict, basis, sections, files, notableNodes } = outlineOf(comparison);
  const heading = (text: string): string[] => ['', paint('bold', text)];

  const groupLines = (group: Group): string[] => {
    const nodes = verbose ? group.nodes.join(', ') : nodesText(group, comparison.nodes.length);
    return changeLines(group.finding, paint, verbose, { ...group, where: `on ${nodes}` });
  };

  const lines = [paint('bold', title), ...(setUp ? [paint('dim', setUp)] : [])];
  for (const { title: name, isBookkeeping, groups } of sections) {
    const isFolded =
      isBookkeeping &&
      !verbose &&
      sections.some(({ section }) => section === 'resources' || section === 'ordering');
    const folded = `  ${countOf(groups.length, 'change')} to classes, defines, fragments and their edges; see --verbose`;
    lines.push(
      ...heading(name),
      ...(isFolded ? [folded] : [groups.map((group) => groupLines(group).join('\n')).join('\n')]),
    );
  }
  const listed = verbose
    ? files
    : files.filter(
        ({ groups, inconclusive }, index) => groups.length > 0 || inconclusive || index < MOST_IDLE_FILES,
      );
  if (files.length > 0)
    lines.push(
      ...heading('Edited files'),
      listed.map((file) => `  ${file.file}: ${effectWithReason(file)}`).join('\n'),
    );
  if (listed.length < files.length) lines.push(`  … and ${files.length - listed.length} more; see --verbose`);
  if (notableNodes.length > 0) lines.push(...heading('Nodes'));
  for (const [state, nodes] of groupBy(
    notableNodes,
    ({ status, incomplete }) => statusText(status) + (incomplete ? ', incomplete' : ''),
  )) {
    lines.push(
      `  ${state}: ${listOf(
        nodes.map(({ node }) => node),
        verbose ? Infinity : 12,
      )}`,
    );
  }
  if (basis.length > 0) lines.push(...heading('Basis'), ...basis.map((line) => `  ${line}`));
  return [...lines, '', verdict].join('\n');
}
