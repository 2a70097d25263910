import { FileCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Panel } from '../ui';

export function EditorPanel(): ReactNode {
  return (
    <Panel label="Editor">
      <EmptyState icon={FileCode} title="Editor" />
    </Panel>
  );
}
