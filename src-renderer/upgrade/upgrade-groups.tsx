import { useState, type ReactNode } from 'react';
import type { Severity } from '../../src-shared/diagnostic';
import {
  type Impact,
  IMPACT_TITLES,
  IMPACTS,
  type UpgradeGroup,
  type UpgradeReport,
} from '../../src-shared/upgrade';
import { Badge, SeverityIcon, Truncated } from '../ui';
import { GroupDetail, type GroupDetailProps } from './group-detail';
import styles from './upgrade.module.css';

const SEVERITIES: Readonly<Record<Impact, Severity>> = {
  fails: 'error',
  changes: 'warning',
  risk: 'warning',
  representation: 'hint',
};

const keyOf = ({ impact, cause }: UpgradeGroup): string => `${impact} ${cause}`;

export function UpgradeGroups({
  report,
  onPreview,
}: { report: UpgradeReport } & Pick<GroupDetailProps, 'onPreview'>): ReactNode {
  const { groups, nodes } = report;
  const [chosenKey, setChosenKey] = useState<string>();
  const chosen = groups.find((group) => keyOf(group) === chosenKey) ?? groups[0];

  const choiceOf = (group: UpgradeGroup): ReactNode => (
    <button
      key={group.cause}
      type="button"
      aria-current={group === chosen}
      onClick={() => setChosenKey(keyOf(group))}
    >
      <SeverityIcon severity={SEVERITIES[group.impact]} />
      <Truncated title={group.title}>{group.title}</Truncated>
      <Badge>{group.findings.length}</Badge>
    </button>
  );

  return (
    <div className={styles.columns}>
      <nav aria-label="Causes" className={styles.causes}>
        {IMPACTS.filter((impact) => groups.some((group) => group.impact === impact)).map((impact) => (
          <section key={impact} aria-label={IMPACT_TITLES[impact]}>
            <h3>{IMPACT_TITLES[impact]}</h3>
            {groups.filter((group) => group.impact === impact).map(choiceOf)}
          </section>
        ))}
      </nav>
      {chosen && (
        <GroupDetail key={keyOf(chosen)} group={chosen} nodeCount={nodes.length} onPreview={onPreview} />
      )}
    </div>
  );
}
