import {
  BookOpen,
  Database,
  FileCheck,
  LayoutDashboard,
  RefreshCw,
  Scissors,
  Waypoints,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { DescribeTab } from '../questions/describe-tab';
import { UsesTab } from '../questions/uses-tab';
import { showOverviewTab, useWorkbench, type OverviewTab } from '../store';
import { Button, countOf, IconButton, Panel, Progress, Spacer, Tabs, Toolbar, type Tab } from '../ui';
import { FilesTab } from './files-tab';
import styles from './overview.module.css';
import { QueryTab } from './query-tab';
import { SummaryTab } from './summary-tab';
import { cancelSurvey, startSurvey, useSurvey } from './survey-store';
import { UnusedTab } from './unused-tab';

const CONTENTS = {
  summary: SummaryTab,
  describe: DescribeTab,
  uses: UsesTab,
  query: QueryTab,
  unused: UnusedTab,
  files: FilesTab,
};

const TABS: Tab<OverviewTab>[] = [
  { id: 'summary', label: 'Summary', icon: LayoutDashboard },
  { id: 'describe', label: 'Describe', icon: BookOpen },
  { id: 'uses', label: 'Uses', icon: Waypoints },
  { id: 'query', label: 'Query', icon: Database },
  { id: 'unused', label: 'Unused', icon: Scissors },
  { id: 'files', label: 'Validate', icon: FileCheck },
];

export function OverviewPanel(): ReactNode {
  const tab = useWorkbench((state) => state.overviewTab);
  const Content = CONTENTS[tab];
  return (
    <Panel label="Overview">
      <Toolbar>
        <Tabs label="Overview" tabs={TABS} value={tab} onChange={showOverviewTab} />
        <Spacer />
        <SurveyStatus />
      </Toolbar>
      <Content />
    </Panel>
  );
}

function SurveyStatus(): ReactNode {
  const progress = useSurvey((state) => state.progress);
  const waiting = useSurvey(
    ({ survey }) => survey?.nodes.filter(({ state }) => state === 'waiting').length ?? 0,
  );
  if (progress) {
    return (
      <div className={styles.status}>
        <span>
          {progress.isCollecting ? 'Gathered the exports of' : 'Compiled'} {progress.done} of{' '}
          {countOf(progress.total, 'node')}
        </span>
        <div className={styles.progress}>
          <Progress label="Compiling nodes" value={progress.done} max={progress.total} />
        </div>
        <Button variant="ghost" icon={X} onClick={cancelSurvey}>
          Cancel
        </Button>
      </div>
    );
  }
  return (
    <div className={styles.status}>
      {waiting > 0 && <span>Stopped with {countOf(waiting, 'node')} to go</span>}
      <IconButton icon={RefreshCw} label="Compile all nodes again" onClick={startSurvey} />
    </div>
  );
}
