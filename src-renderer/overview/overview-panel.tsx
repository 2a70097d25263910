import { LayoutDashboard } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Panel } from '../ui';

export function OverviewPanel(): ReactNode {
  return (
    <Panel label="Overview">
      <EmptyState icon={LayoutDashboard} title="Overview" />
    </Panel>
  );
}
