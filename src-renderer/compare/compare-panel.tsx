import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Panel } from '../ui';

export function ComparePanel(): ReactNode {
  return (
    <Panel label="Compare">
      <EmptyState icon={GitCompareArrows} title="Compare" />
    </Panel>
  );
}
