import { Download, PackageX } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupBy } from '../../src-shared/collections';
import type { ModuleInfo } from '../../src-shared/modules';
import { useRequest } from '../api/use-request';
import { useWorkbench } from '../store';
import { Banner, Button, countOf, Progress } from '../ui';
import { cancelFetch, failureOf, fetchModules, needsFetching, useModules } from './modules-store';
import styles from './modules.module.css';

const NAMES_SHOWN = 6;
const CAUSES_SHOWN = 3;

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
  const { fetching, progress, failures } = useModules();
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
  const failed = modules.filter((module) => failureOf(module, failures));
  const untried = missing.filter((module) => !failed.includes(module));
  const causes = groupBy(failed, (module) => failureOf(module, failures));
  const button = (label: string, update: boolean): ReactNode => (
    <Button variant="primary" icon={Download} onClick={() => void fetchModules(modules, rev, update)}>
      {label}
    </Button>
  );
  return (
    <>
      {failed.length > 0 && (
        <Banner tone="danger" icon={PackageX} action={button('Try again', !failed.every(needsFetching))}>
          {[...causes].slice(0, CAUSES_SHOWN).map(([cause, alike]) => (
            <p key={cause}>
              Could not fetch {namesOf(alike)}. {cause}
            </p>
          ))}
          {causes.size > CAUSES_SHOWN && (
            <p>Nor {namesOf([...causes.values()].slice(CAUSES_SHOWN).flat())}.</p>
          )}
        </Banner>
      )}
      {untried.length > 0 && (
        <Banner
          tone="warning"
          icon={PackageX}
          action={button(`Fetch ${countOf(untried.length, 'module')}`, false)}
        >
          Pinned{rev && ` on ${rev}`} but not here yet: {namesOf(untried)}. Results are incomplete until then.
        </Banner>
      )}
    </>
  );
}

/** For other panels: the same banner for the working tree, or for a revision. */
export function MissingModulesBanner({ rev }: { rev?: string | undefined }): ReactNode {
  const version = useWorkbench(({ diskVersion }) => diskVersion);
  const isFetching = useModules(({ fetching }) => fetching !== undefined);
  const { value } = useRequest('modules/list', { rev }, 2 * version + Number(isFetching));
  return value && <FetchBanner modules={value.modules} rev={rev} />;
}
