import { CircleDashed, CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import { showBottomTab, useWorkbench } from '../store';
import { Badge } from '../ui';
import styles from './bars.module.css';

/** Says so wherever the result on screen is less than the catalog that Puppet would give. */
export function ResultMarks(): ReactNode {
  const partial = useWorkbench((state) => state.compilation?.partial);
  const incomplete = useWorkbench((state) => state.compilation?.incomplete);
  if (!partial && !incomplete) return null;
  return (
    <button type="button" className={styles.marks} onClick={() => showBottomTab('problems')}>
      {partial && (
        <Badge
          tone="danger"
          icon={CircleDashed}
          title="Puppet would not compile this node. Shown is what could be evaluated in spite of the errors."
        >
          Partial
        </Badge>
      )}
      {incomplete && (
        <Badge
          tone="warning"
          icon={CircleHelp}
          title="Something cannot be known offline, and a placeholder stands in for it. Problems says what."
        >
          Incomplete
        </Badge>
      )}
    </button>
  );
}
