import { CircleAlert, CircleArrowUp, Package, RefreshCw, SearchX, Waypoints } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { ModuleInfo } from '../../src-shared/modules';
import { call } from '../api';
import { useRequest } from '../api/use-request';
import { useWorkbench } from '../store';
import {
  Banner,
  EmptyState,
  ErrorState,
  LoadingState,
  Panel,
  PlaceLink,
  SearchField,
  Spacer,
  Split,
  toast,
  Toolbar,
} from '../ui';
import { ActionButton } from './action-button';
import { FetchBanner } from './missing-banner';
import { ModuleDetail } from './module-detail';
import { ModuleTree } from './module-tree';
import { checkForNews, fetchModules } from './modules-store';
import { offerPinEdit } from './pin-edit-dialog';

const NO_MODULES: readonly ModuleInfo[] = [];

async function resolveDependencies(): Promise<void> {
  const { changes, edit } = await call('modules/resolve', {});
  if (edit) void offerPinEdit('Versions that meet every need', edit, false);
  else toast(`These releases meet every need: ${changes.map(({ slug, to }) => `${slug} ${to}`).join(', ')}.`);
}

function Actions({ modules, rev }: { modules: readonly ModuleInfo[]; rev: string | undefined }): ReactNode {
  const hasFaults = modules.some(({ dependencies }) => dependencies.some(({ state }) => state !== 'met'));
  return (
    <>
      {hasFaults && !rev && modules.some(({ pin }) => pin) && (
        <ActionButton
          icon={Waypoints}
          title="Ask the Forge for versions that fit every range"
          run={resolveDependencies}
        >
          Resolve dependencies
        </ActionButton>
      )}
      {modules.some(({ pin }) => pin?.resolved) && (
        <ActionButton
          icon={RefreshCw}
          title="Look again at branches, ranges and :latest"
          run={() => fetchModules(modules, rev, true)}
        >
          Update moving pins
        </ActionButton>
      )}
      {modules.some(({ slug }) => slug) && (
        <ActionButton
          icon={CircleArrowUp}
          title="Ask the Forge for newer releases and deprecations"
          run={() => checkForNews(rev)}
        >
          Check for updates
        </ActionButton>
      )}
    </>
  );
}

function Browser({
  all,
  filter,
  rev,
}: {
  all: readonly ModuleInfo[];
  filter: string;
  rev: string | undefined;
}): ReactNode {
  const [path, setPath] = useState<string>();
  const shown = useMemo(
    () => all.filter(({ name, slug = '', state }) => `${name} ${slug} ${state}`.includes(filter)),
    [all, filter],
  );
  const selected = all.find((module) => module.path === path) ?? shown[0];
  const select = (module: ModuleInfo): void => setPath(module.path);
  if (all.length === 0) {
    return (
      <EmptyState icon={Package} title="No modules">
        Nothing is pinned in a Puppetfile, and the module path is empty.
      </EmptyState>
    );
  }
  if (shown.length === 0 || !selected) return <EmptyState icon={SearchX} title="No module matches" />;
  const list = (
    <Panel label="Module list">
      <ModuleTree all={all} shown={shown} selected={selected} onSelect={select} />
    </Panel>
  );
  const detail = (
    <Panel label="Chosen module">
      <ModuleDetail key={selected.path} module={selected} all={all} rev={rev} onSelect={select} />
    </Panel>
  );
  return (
    <Split
      id="modules"
      panes={[
        { id: 'list', content: list, size: '42%', minSize: 320 },
        { id: 'detail', content: detail, minSize: 320 },
      ]}
    />
  );
}

/** `tabs` go at the start of its toolbar. */
export function CodebaseModules({ tabs }: { tabs: ReactNode }): ReactNode {
  const rev = useWorkbench((state) => state.rev);
  const version = useWorkbench(({ view, inputsVersion }) => (view === 'modules' ? inputsVersion : undefined));
  const { value, error, reload } = useRequest(
    'modules/list',
    version === undefined ? undefined : { rev },
    version,
  );
  const [filter, setFilter] = useState('');
  const modules = value?.modules ?? NO_MODULES;
  return (
    <>
      <Toolbar>
        {tabs}
        <SearchField label="Filter modules" value={filter} onChange={setFilter} />
        <Spacer />
        <Actions modules={modules} rev={rev} />
      </Toolbar>
      {value?.problems.map(({ message, ...place }) => (
        <Banner
          key={`${place.line} ${message}`}
          tone="danger"
          icon={CircleAlert}
          action={<PlaceLink place={place} />}
        >
          {message}
        </Banner>
      ))}
      <FetchBanner modules={modules} rev={rev} />
      {error ? (
        <ErrorState title="The modules could not be listed" error={error} onRetry={reload} />
      ) : value ? (
        <Browser all={modules} filter={filter.trim().toLowerCase()} rev={rev} />
      ) : (
        <LoadingState />
      )}
    </>
  );
}
