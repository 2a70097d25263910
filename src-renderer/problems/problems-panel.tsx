import { CircleCheck, Server, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { labelOf } from '../../src-shared/diagnostic';
import { RealRunTab } from '../runs/real-run-tab';
import { diagnosticsOf, showBottomTab, showPane, useWorkbench, type BottomTab } from '../store';
import { Badge, EmptyState, IconButton, Panel, Spacer, Tabs, Toolbar, type Tab } from '../ui';
import { CollectorsTab } from './collectors-tab';
import { HieraTab } from './hiera-tab';
import { ProblemsTab } from './problems-tab';
import { RunTab } from './run-tab';

const CONTENTS = {
  problems: ProblemsTab,
  run: RunTab,
  'real-run': RealRunTab,
  collectors: CollectorsTab,
  hiera: HieraTab,
};

/** It is `folded` to its toolbar only while there is no problem to list. */
export function ProblemsPanel({ folded }: { folded: boolean }): ReactNode {
  const current = useWorkbench((state) => state.bottomTab);
  const diagnostics = useWorkbench(diagnosticsOf);
  const target = useWorkbench(({ rev, node }) => `${rev} ${node}`);
  const hasNode = useWorkbench((state) => state.node !== undefined);
  const isCompiled = useWorkbench((state) => state.compilation !== undefined);
  const tone = diagnostics.some((each) => labelOf(each) === 'error') ? 'danger' : 'neutral';
  const tabs: Tab<BottomTab>[] = [
    {
      id: 'problems',
      label: 'Problems',
      badge: diagnostics.length > 0 && <Badge tone={tone}>{diagnostics.length}</Badge>,
    },
    { id: 'run', label: 'Run order' },
    { id: 'real-run', label: 'Real run' },
    { id: 'collectors', label: 'Collectors' },
    { id: 'hiera', label: 'Hiera' },
  ];
  const Content = CONTENTS[current];
  return (
    <Panel label="Problems">
      <Toolbar>
        <Tabs label="Findings" tabs={tabs} value={current} onChange={showBottomTab} />
        <Spacer />
        {folded && isCompiled && (
          <Badge tone="success" icon={CircleCheck}>
            No problems
          </Badge>
        )}
        <IconButton icon={X} label="Hide the problems" onClick={() => showPane('problems', false)} />
      </Toolbar>
      {folded ? null : hasNode || current === 'problems' || current === 'real-run' ? (
        <Content key={target} />
      ) : (
        <EmptyState icon={Server} title="No node is chosen" />
      )}
    </Panel>
  );
}
