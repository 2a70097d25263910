import { CircleDashed, CircleHelp, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { whyNotEvaluated } from '../../src-shared/diagnostic';
import { diagnosticsOf, showBottomTab, useWorkbench } from '../store';
import { Badge } from '../ui';
import styles from './bars.module.css';

/** Says so wherever the result on screen is less than the catalog that Puppet would give. */
export function ResultMarks(): ReactNode {
  const partial = useWorkbench((state) => state.compilation?.partial);
  const incomplete = useWorkbench((state) => state.compilation?.incomplete);
  const stop = useWorkbench((state) => whyNotEvaluated(diagnosticsOf(state)));
  if (!partial && !incomplete) return null;
  return (
    <button type="button" className={styles.marks} onClick={() => showBottomTab('problems')}>
      {stop && (
        <Badge
          tone="warning"
          icon={CircleDashed}
          title={`${stop.message} This says nothing of what Puppet would do.`}
        >
          Not evaluated
        </Badge>
      )}
      {partial && !stop && (
        <Badge
          tone="danger"
          icon={CircleDashed}
          title="Puppet would not compile this node. Shown is what could be evaluated in spite of the errors."
        >
          Partial
        </Badge>
      )}
      {incomplete && !stop && (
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

/** Says so, in every view, while changes on disk reach the window late. */
export function StaleMark(): ReactNode {
  const cause = useWorkbench((state) => state.codebase?.watchFailure);
  if (!cause) return null;
  return (
    <Badge
      tone="warning"
      icon={EyeOff}
      title={`Catwalk cannot watch this folder: ${cause}. It looks for changes every few seconds instead. Open the folder again to retry.`}
    >
      Results may be stale
    </Badge>
  );
}
