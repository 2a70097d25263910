import { Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Panel } from '../ui';

export function ModulesPanel(): ReactNode {
  return (
    <Panel label="Modules">
      <EmptyState icon={Package} title="Modules" />
    </Panel>
  );
}
