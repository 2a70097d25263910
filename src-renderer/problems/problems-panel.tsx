import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Panel } from '../ui';

export function ProblemsPanel(): ReactNode {
  return (
    <Panel label="Problems">
      <EmptyState icon={CircleCheck} title="Problems" />
    </Panel>
  );
}
