import { MousePointerClick, SearchX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Ref } from '../../src-shared/diagnostic';
import { FailureError } from '../../src-shared/failure';
import { useExplanation } from '../api/use-explanation';
import { runCommand } from '../commands/registry';
import { showPane, useWorkbench } from '../store';
import { Button, EmptyState, ErrorState, IconButton, LoadingState, Panel, Spacer, Toolbar } from '../ui';
import styles from './inspector.module.css';
import { ResourceView } from './resource-view';

const FIND_RESOURCE = <Button onClick={() => runCommand('go-to-resource')}>Find a resource</Button>;

export function InspectorPanel({ folded }: { folded: boolean }): ReactNode {
  const ref = useWorkbench((state) => state.selection?.ref);
  const target = useWorkbench(({ rev, node }) => node && `${rev} ${node}`);
  return (
    <Panel label="Inspector" className={styles.inspector}>
      <Toolbar title="Inspector">
        <Spacer />
        {folded && FIND_RESOURCE}
        <IconButton icon={X} label="Hide the inspector" onClick={() => showPane('inspector', false)} />
      </Toolbar>
      {folded ? null : ref && target ? (
        <Inspected key={target} resource={ref} />
      ) : (
        <EmptyState icon={MousePointerClick} title="Nothing selected" action={FIND_RESOURCE}>
          Pick a resource in the graph, the catalog or the code to see why it is here and where its values
          came from.
        </EmptyState>
      )}
    </Panel>
  );
}

function Inspected({ resource }: { resource: Ref }): ReactNode {
  const { value, error, reload } = useExplanation('explain/resource', { ref: resource });
  if (error instanceof FailureError && error.code === 'no-such-resource')
    return (
      <EmptyState icon={SearchX} title="Not on this node" action={FIND_RESOURCE}>
        {error.message}
      </EmptyState>
    );
  if (error) return <ErrorState title="It cannot be explained" error={error} onRetry={reload} />;
  return value ? <ResourceView key={value.ref} resource={value} /> : <LoadingState />;
}
