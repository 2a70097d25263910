import { Archive, Globe, Search, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DEFAULT_PRUNE_DAYS, type ForgeModule, type SearchResults } from '../../src-shared/modules';
import { call } from '../api';
import { useRequest } from '../api/use-request';
import { useWorkbench } from '../store';
import {
  askForText,
  askToConfirm,
  Badge,
  countOf,
  EmptyState,
  ErrorState,
  LoadingState,
  PanelBody,
  SearchField,
  Section,
  Spacer,
  toast,
  Toolbar,
} from '../ui';
import { ActionButton } from './action-button';
import { dayOf } from './marks';
import styles from './modules.module.css';

const sizeOf = (bytes: number): string =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} kB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;

async function prune(): Promise<void> {
  const days = DEFAULT_PRUNE_DAYS;
  const unused = await call('modules/prune', { days, dryRun: true });
  if (unused.length === 0) return toast(`Every stored module was used in the last ${days} days.`);
  const size = sizeOf(unused.reduce((sum, { bytes }) => sum + bytes, 0));
  const message = `${countOf(unused.length, 'module')} (${size}) went unused for ${days} days. Using one again means fetching or adding it again.`;
  if (await askToConfirm({ title: 'Remove unused modules?', message, action: 'Remove', danger: true })) {
    await call('modules/prune', { days });
  }
}

async function chooseForge(): Promise<void> {
  await askForText({
    title: 'Your Forge',
    label: 'Address',
    action: 'Use it',
    initial: await call('modules/forge', {}),
    hint: 'Used unless a Puppetfile names another. CATWALK_FORGE wins over this.',
    submit: (address) => call('modules/forge', { address: address.trim() }),
  });
}

function Table({ heads, rows }: { heads: string[]; rows: ReactNode[][] }): ReactNode {
  return (
    <table className={styles.table}>
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head}>{head}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Stored({ modules, query }: { modules: SearchResults['stored']; query: string }): ReactNode {
  const rows = modules.map(({ name, version, bytes, lastUsed, origins, provides }) => [
    name,
    version,
    sizeOf(bytes),
    dayOf(lastUsed),
    (query ? provides : origins).join(', '),
  ]);
  return (
    <Section title="Stored" count={modules.length}>
      <Table heads={['Module', 'Version', 'Size', 'Last used', query ? 'Provides' : 'From']} rows={rows} />
    </Section>
  );
}

function OnForge({ modules }: { modules: ForgeModule[] }): ReactNode {
  const rows = modules.map(({ slug, latest, summary, deprecation }) => [
    slug,
    latest,
    <>
      {deprecation && <Badge tone="warning">Deprecated</Badge>} {summary}
    </>,
  ]);
  return (
    <Section title="On the Forge" count={modules.length}>
      <Table heads={['Module', 'Latest', 'Summary']} rows={rows} />
    </Section>
  );
}

/** The repository that all codebases share. `tabs` go at the start of its toolbar. */
export function StoredModules({ tabs }: { tabs: ReactNode }): ReactNode {
  const [text, setText] = useState('');
  const [onForge, setOnForge] = useState<{ query: string; modules: ForgeModule[] }>();
  const query = text.trim();
  const version = useWorkbench(({ view, inputsVersion }) => (view === 'modules' ? inputsVersion : undefined));
  const { value, error, reload } = useRequest(
    'modules/stored',
    version === undefined ? undefined : { query },
    version,
  );
  const found = onForge?.query === query ? onForge.modules : undefined;
  const searchForge = async (): Promise<void> =>
    setOnForge({ query, modules: await call('modules/search-forge', { query }) });

  function body(): ReactNode {
    if (error) return <ErrorState title="The repository could not be read" error={error} onRetry={reload} />;
    if (!value) return <LoadingState />;
    if (value.length === 0 && !found) {
      return (
        <EmptyState icon={Archive} title={query ? 'No stored module matches' : 'Nothing is stored yet'}>
          Modules that you fetch are kept here, for every codebase and branch, and work offline from then on.
        </EmptyState>
      );
    }
    return (
      <PanelBody>
        {value.length > 0 && <Stored modules={value} query={query} />}
        {found && <OnForge modules={found} />}
      </PanelBody>
    );
  }

  return (
    <>
      <Toolbar>
        {tabs}
        <SearchField label="Module, class or function" value={text} onChange={setText} />
        <ActionButton icon={Search} disabled={!query} run={searchForge}>
          Search the Forge
        </ActionButton>
        <Spacer />
        <ActionButton icon={Globe} run={chooseForge}>
          Forge address…
        </ActionButton>
        <ActionButton icon={Trash2} run={prune}>
          Remove unused…
        </ActionButton>
      </Toolbar>
      {body()}
    </>
  );
}
