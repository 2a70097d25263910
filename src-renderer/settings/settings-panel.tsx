import { useState, type ReactNode } from 'react';
import { useWorkbench } from '../store';
import { Banner, LoadingState, Panel, PanelBody, PlaceLink, Spacer, Tabs, Toolbar, type Tab } from '../ui';
import { LayoutPage, OfflinePage, PuppetPage } from './codebase-pages';
import { FactsPage, NodePage } from './node-pages';
import styles from './settings.module.css';
import { TeamPage } from './team-page';

const PAGES = {
  layout: LayoutPage,
  puppet: PuppetPage,
  facts: FactsPage,
  node: NodePage,
  offline: OfflinePage,
  team: TeamPage,
};
type PageId = keyof typeof PAGES;

const TABS: Tab<PageId>[] = [
  { id: 'layout', label: 'Layout' },
  { id: 'puppet', label: 'Puppet' },
  { id: 'facts', label: 'All nodes' },
  { id: 'node', label: 'This node' },
  { id: 'offline', label: 'Stubs and access' },
  { id: 'team', label: 'Share' },
];

export function SettingsPanel(): ReactNode {
  const [page, setPage] = useState<PageId>('layout');
  const settings = useWorkbench((state) => state.settings);
  const Page = PAGES[page];
  return (
    <Panel label="Settings">
      <Toolbar>
        <Tabs label="Settings" tabs={TABS} value={page} onChange={setPage} />
        <Spacer />
        <span className={styles.hint}>Saved as you go, outside the codebase</span>
      </Toolbar>
      {settings?.teamFileProblem && (
        <Banner tone="danger" action={<PlaceLink place={{ file: 'catwalk.yaml' }} />}>
          {settings.teamFileProblem}
        </Banner>
      )}
      <PanelBody aria-label={TABS.find(({ id }) => id === page)?.label}>
        <div className={styles.page}>{settings ? <Page settings={settings} /> : <LoadingState />}</div>
      </PanelBody>
    </Panel>
  );
}
