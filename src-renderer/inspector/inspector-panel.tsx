import { ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Panel } from '../ui';

export function InspectorPanel(): ReactNode {
  return (
    <Panel label="Inspector">
      <EmptyState icon={ScanSearch} title="Inspector" />
    </Panel>
  );
}
