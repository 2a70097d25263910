import { basisLines } from '../../../src-shared/basis';
import { groupBy } from '../../../src-shared/collections';
import {
  caveatsOf,
  describeEffect,
  describeGuess,
  describeSearch,
  describeUpgrade,
  findingsOf,
  type Impact,
  IMPACT_TITLES,
  IMPACTS,
  type UpgradeFinding,
  type UpgradeGroup,
  type UpgradeReport,
} from '../../../src-shared/upgrade';
import { countOf } from '../../../src-shared/wording';
import { paint, placeText, type Style } from './output';

const EFFECTS_SHOWN = 3;
const SHOWN_OF_A_MODULE = 3;
const STYLES: Readonly<Record<Impact, Style>> = {
  fails: 'red',
  changes: 'yellow',
  risk: 'yellow',
  representation: 'dim',
};

function findingLines(finding: UpgradeFinding, nodeCount: number): string[] {
  const { message, effects, nodes, fix, withheldFix } = finding;
  const scope =
    nodes.length === nodeCount || nodes.length === 0
      ? ''
      : ` (${nodes.length === 1 ? nodes[0] : `${nodes.length} nodes`})`;
  const details = [
    ...(message ? [message] : []),
    ...effects.slice(0, EFFECTS_SHOWN).map(describeEffect),
    ...(effects.length > EFFECTS_SHOWN ? [`and ${effects.length - EFFECTS_SHOWN} more`] : []),
    ...(fix ? [paint('green', `fix: ${fix.title}`)] : []),
    ...(withheldFix ? [`${paint('yellow', 'no fix')}: ${withheldFix.title}: ${withheldFix.reason}.`] : []),
  ];
  const heading = placeText(finding) + scope;
  return [
    ...(heading ? [`    ${paint('cyan', heading.trim())}`] : []),
    ...details.map((line) => `      ${line}`),
  ];
}

function groupLines({ title, explanation, impact, findings }: UpgradeGroup, nodeCount: number): string[] {
  const heading = `  ${paint('bold', title)} (${findings.length})`;
  if (impact === 'representation') return [heading];
  return [
    heading,
    `  ${explanation}`,
    ...[...groupBy(findings, ({ module }) => module)].flatMap(([module, all]) => {
      const shown = module === undefined || impact !== 'risk' ? all : all.slice(0, SHOWN_OF_A_MODULE);
      const rest = all.length - shown.length;
      return [
        ...shown.flatMap((finding) => findingLines(finding, nodeCount)),
        ...(rest > 0 ? [`    and ${rest} more in ${module}, which --format json lists`] : []),
      ];
    }),
    '',
  ];
}

function summaryOf(report: UpgradeReport): string {
  const findings = findingsOf(report);
  const count = (wanted: Impact): number => findings.filter(({ impact }) => impact === wanted).length;
  const fixable = findings.filter(({ fix }) => fix).length;
  const nodes = countOf(report.nodes.length, 'node');
  const risks = count('risk') > 0 ? `, ${count('risk')} may fail in modules` : '';
  const counts = `${count('fails')} would fail, ${count('changes')} would change silently${risks}`;
  return `${describeUpgrade(report.from, report.to)}, ${nodes}: ${counts}.${fixable > 0 ? ` --fix settles ${fixable}.` : ''}`;
}

export function upgradeText(report: UpgradeReport): string {
  const sections = IMPACTS.flatMap((impact) => {
    const groups = report.groups.filter((group) => group.impact === impact);
    if (groups.length === 0) return [];
    const lines = groups.flatMap((group) => groupLines(group, report.nodes.length));
    return [[paint(STYLES[impact], IMPACT_TITLES[impact]), ...lines].join('\n').trimEnd()];
  });
  const basis = [...basisLines(report.basis), describeSearch(report)].join('\n');
  const guess = describeGuess(report);
  const start = guess ? [`${guess} Name the version with --puppet, or in catwalk.yaml.`] : [];
  return [...sections, ...caveatsOf(report), basis, ...start, summaryOf(report)].join('\n\n');
}
