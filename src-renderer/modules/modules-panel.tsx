import { useState, type ReactNode } from 'react';
import { Panel, Tabs } from '../ui';
import { CodebaseModules } from './codebase-modules';
import { StoredModules } from './stored-modules';

const TABS = [
  { id: 'codebase', label: 'This codebase' },
  { id: 'stored', label: 'Repository' },
] as const;

export function ModulesPanel(): ReactNode {
  const [tab, setTab] = useState<(typeof TABS)[number]['id']>('codebase');
  const tabs = <Tabs label="Which modules" variant="segmented" tabs={TABS} value={tab} onChange={setTab} />;
  return (
    <Panel label="Modules">
      {tab === 'codebase' ? <CodebaseModules tabs={tabs} /> : <StoredModules tabs={tabs} />}
    </Panel>
  );
}
