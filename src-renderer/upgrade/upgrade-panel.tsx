import { CircleArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Panel } from '../ui';

export function UpgradePanel(): ReactNode {
  return (
    <Panel label="Upgrade">
      <EmptyState icon={CircleArrowUp} title="Upgrade" />
    </Panel>
  );
}
