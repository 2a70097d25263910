import type { ReactNode } from 'react';
import type { Group } from '../../src-shared/diff/groups';
import { VirtualList } from '../ui';
import { GroupRow } from './change-list';
import { useComparison } from './comparison-store';
import styles from './detail.module.css';
import { isReviewed } from './reviews';

const ROW_HEIGHT = 28;
const MOST_ROWS_IN_VIEW = 5.5;

/** A short list of changes, each leading to its own page. */
export function AffectedList({
  groups,
  onShow,
}: {
  groups: Group[];
  onShow: (key: string) => void;
}): ReactNode {
  const reviewed = useComparison((state) => state.reviewed);
  if (groups.length === 0) return null;
  return (
    <div
      className={styles.affected}
      style={{ height: Math.min(groups.length, MOST_ROWS_IN_VIEW) * ROW_HEIGHT + 10 }}
    >
      <VirtualList
        label="Its changes"
        items={groups}
        keyOf={({ key }) => key}
        rowHeight={ROW_HEIGHT}
        onSelect={({ key }) => onShow(key)}
        renderItem={(group) => <GroupRow group={group} isMarked={isReviewed(group, reviewed)} />}
      />
    </div>
  );
}
