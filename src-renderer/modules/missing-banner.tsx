import { Download, PackageX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ModuleInfo } from '../../src-shared/modules';
import { useRequest } from '../api/use-request';
import { useWorkbench } from '../store';
import { Banner, Button, countOf, Progress } from '../ui';
import { cancelFetch, fetchModules, needsFetching, useModules } from './modules-store';
import styles from './modules.module.css';

const NAMES_SHOWN = 6;

function namesOf(modules: readonly { name: string }[]): string {
  const names = modules.slice(0, NAMES_SHOWN).map(({ name }) => name);
  return modules.length > NAMES_SHOWN
    ? `${names.join(', ')} and ${modules.length - NAMES_SHOWN} more`
    : names.join(', ');
}

/** Says which of these modules are missing, with the one button that fetches them. Nothing if none is. */
export function FetchBanner({
  modules,
  rev,
}: {
  modules: readonly ModuleInfo[];
  rev: string | undefined;
}): ReactNode {
  const { fetching, progress } = useModules();
  const missing = modules.filter(needsFetching);
  const reports = Object.values(progress);
  if (fetching) {
    const active = reports.filter(({ state }) => state === 'fetching');
    const done = missing.filter(({ name }) => progress[name] && progress[name].state !== 'fetching').length;
    return (
      <Banner tone="accent" icon={Download} action={<Button onClick={cancelFetch}>Cancel</Button>}>
        <div className={styles.stack}>
          <span>Fetching {namesOf(active)}…</span>
          <Progress
            label="Modules fetched"
            value={missing.length > 0 ? done : undefined}
            max={missing.length}
          />
        </div>
      </Banner>
    );
  }
  const failures = reports.flatMap((each) => (each.state === 'failed' ? each : []));
  if (missing.length + failures.length === 0) return null;
  const action = (
    <Button variant="primary" icon={Download} onClick={() => void fetchModules(rev, missing.length === 0)}>
      {failures[0] ? 'Try again' : `Fetch ${countOf(missing.length, 'module')}`}
    </Button>
  );
  return (
    <Banner tone={failures[0] ? 'danger' : 'warning'} icon={PackageX} action={action}>
      {failures[0]
        ? `Could not fetch ${namesOf(failures)}. ${failures[0].failure.message}`
        : `Pinned${rev ? ` on ${rev}` : ''} but not here yet: ${namesOf(missing)}. Results are incomplete until then.`}
    </Banner>
  );
}

/** For other panels: the same banner for the working tree, or for a revision. */
export function MissingModulesBanner({ rev }: { rev?: string | undefined }): ReactNode {
  const version = useWorkbench(({ diskVersion }) => diskVersion);
  const isFetching = useModules(({ fetching }) => fetching !== undefined);
  const { value } = useRequest('modules/list', { rev }, 2 * version + Number(isFetching));
  return value && <FetchBanner modules={value.modules} rev={rev} />;
}
