import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Panel } from '../ui';

export function GraphPanel(): ReactNode {
  return (
    <Panel label="Graph">
      <EmptyState icon={Workflow} title="Graph" />
    </Panel>
  );
}
