import { groupBy, uniqueBy } from '../../../src-shared/collections';
import { describeEffect, IMPACTS, type UpgradeFinding, type UpgradeGroup } from '../../../src-shared/upgrade';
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

const byPlace = (one: UpgradeFinding, other: UpgradeFinding): number =>
  (one.file ?? '').localeCompare(other.file ?? '', 'en') ||
  (one.line ?? 0) - (other.line ?? 0) ||
  (one.column ?? 0) - (other.column ?? 0);

export function grouped(findings: readonly UpgradeFinding[]): UpgradeGroup[] {
  return IMPACTS.flatMap((impact) =>
    CAUSES.map(({ id, title, explanation }) => ({
      cause: id,
      impact,
      title,
      explanation,
      findings: findings.filter((finding) => finding.cause === id && finding.impact === impact).sort(byPlace),
    })),
  ).filter((group) => group.findings.length > 0);
}
