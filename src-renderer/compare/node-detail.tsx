import { CircleCheck, Server, TriangleAlert } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { ComparisonRequest } from '../../src-shared/api/diff';
import type { Ref } from '../../src-shared/diagnostic';
import type { NodeDiff } from '../../src-shared/diff/change';
import type { Graph } from '../../src-shared/graph/graph';
import { DEFAULT_VIEW, type ViewOptions } from '../../src-shared/graph/options';
import { useRequest } from '../api/use-request';
import { GraphView } from '../graph/graph-view';
import { useLayoutWorkers } from '../graph/use-layout';
import { Button, countOf, EmptyState, ErrorState, LoadingState } from '../ui';
import { useComparison } from './comparison-store';
import styles from './detail.module.css';
import { goToSource } from './go-to-source';
import { StatusBadge } from './marks';

interface NodeDetailProps {
  diff: NodeDiff;
  request: ComparisonRequest;
  onShowChanges: () => void;
}

const CHANGES_VIEW: ViewOptions = { ...DEFAULT_VIEW, scope: { kind: 'changes' } };

export function NodeDetail({ diff, request, onShowChanges }: NodeDetailProps): ReactNode {
  const { node, status, findings, incomplete, recompiled } = diff;
  const isQuiet = status === 'unchanged';
  const {
    value: graph,
    error,
    reload,
  } = useRequest('diff/graph', isQuiet ? undefined : { ...request, node });

  function body(): ReactNode {
    if (isQuiet) {
      return (
        <EmptyState
          icon={incomplete ? TriangleAlert : CircleCheck}
          title={
            incomplete ? 'No changes were found, but this node is incomplete' : 'No changes on this node'
          }
        >
          {recompiled ? 'It was compiled on both sides.' : 'Its compile reads nothing that was edited.'}
        </EmptyState>
      );
    }
    if (error) return <ErrorState title="There is no graph" error={error} onRetry={reload} />;
    return graph ? <ChangeGraph graph={graph} /> : <LoadingState />;
  }

  return (
    <article aria-label="Node" className={styles.detail}>
      <header>
        <Server size={18} />
        <div>
          <h2>{node}</h2>
          <p>
            <StatusBadge status={status} />
          </p>
        </div>
        {findings.length > 0 && (
          <Button onClick={onShowChanges}>List its {countOf(findings.length, 'change')}</Button>
        )}
      </header>
      {body()}
    </article>
  );
}

function ChangeGraph({ graph }: { graph: Graph }): ReactNode {
  const revision = useComparison(({ comparison }) => comparison && `${comparison.from} to ${comparison.to}`);
  const [options, setOptions] = useState(CHANGES_VIEW);
  const [selected, setSelected] = useState<Ref>();
  const workers = useLayoutWorkers();
  const selection = useMemo(() => (selected ? { ref: selected, opens: false } : undefined), [selected]);
  return (
    <GraphView
      graph={graph}
      options={options}
      workers={workers}
      selection={selection}
      onOptions={setOptions}
      onSelect={setSelected}
      onPlace={({ change, ...place }, deliberate) =>
        deliberate && goToSource({ ...place, side: change === 'removed' ? 'from' : undefined }, graph.node)
      }
      revision={revision}
    />
  );
}
