import { Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Panel } from '../ui';

export function SettingsPanel(): ReactNode {
  return (
    <Panel label="Settings">
      <EmptyState icon={Settings} title="Settings" />
    </Panel>
  );
}
