import { groupBy, uniqueBy } from '../../../src-shared/collections';
import type { PuppetVersion } from '../../../src-shared/catalog';
import {
  describeEffect,
  editsOf,
  IMPACTS,
  type UpgradeFinding,
  type UpgradeGroup,
} from '../../../src-shared/upgrade';
import { CAUSES } from './causes';

export const findingKey = ({ cause, impact, file, line, column, message }: UpgradeFinding): string =>
  JSON.stringify([cause, impact, file, line, column, message]);

/** The same line with the same cause is one finding, with all its effects and nodes. */
export function merged(findings: readonly UpgradeFinding[]): UpgradeFinding[] {
  return [...groupBy(findings, findingKey).values()].map((all) => {
    const effects = uniqueBy(
      all.flatMap((each) => each.effects),
      describeEffect,
    );
    return { ...all[0], effects, nodes: [...new Set(all.flatMap(({ nodes }) => nodes))] };
  });
}

/** Whether `one` already tells what `other` does. A change in a value is placed at the whole of its statement. */
function covers(one: UpgradeFinding, other: UpgradeFinding): boolean {
  const { line = 0, endLine = line } = one;
  if (one.impact === 'representation') return false;
  if (other.line === line && other.column === one.column) return true;
  if (one.cause !== other.cause || other.line === undefined) return false;
  const isExact = one.impact === 'fails' && one.endColumn !== undefined;
  return !isExact && line <= other.line && other.line <= endLine;
}

/** `known`, and those of `more` that they do not cover. One that is covered hands its fix on. */
export function combined(
  known: readonly UpgradeFinding[],
  more: readonly UpgradeFinding[],
): UpgradeFinding[] {
  const byFile = groupBy(more, ({ file }) => file);
  const covered = new Set<UpgradeFinding>();
  const completed = known.map((finding) => {
    const same = byFile.get(finding.file)?.filter((other) => covers(finding, other)) ?? [];
    for (const other of same) covered.add(other);
    const alike = same.filter(({ cause }) => cause === finding.cause);
    const { fix, withheldFix } = alike.find((other) => other.fix) ?? alike[0] ?? {};
    if (fix) return { ...finding, fix: { ...fix, edits: editsOf(alike) } };
    return withheldFix && !finding.fix ? { ...finding, withheldFix } : finding;
  });
  return [...completed, ...more.filter((other) => !covered.has(other))];
}

const byPlace = (one: UpgradeFinding, other: UpgradeFinding): number =>
  (one.file ?? '').localeCompare(other.file ?? '', 'en') ||
  (one.line ?? 0) - (other.line ?? 0) ||
  (one.column ?? 0) - (other.column ?? 0);

export function grouped(findings: readonly UpgradeFinding[], from: PuppetVersion): UpgradeGroup[] {
  return IMPACTS.flatMap((impact) =>
    CAUSES.map(({ id, title, explanation, after3 }) => ({
      cause: id,
      impact,
      title,
      explanation,
      ...(from !== '3' && after3),
      findings: findings.filter((finding) => finding.cause === id && finding.impact === impact).sort(byPlace),
    })),
  ).filter((group) => group.findings.length > 0);
}
