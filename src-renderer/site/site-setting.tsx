import { Database, GitCompareArrows } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../src-shared/failure';
import { ageOf, describeSite } from '../../src-shared/site';
import { call } from '../api';
import { useRequest } from '../api/use-request';
import { Setting } from '../settings/controls';
import { useWorkbench } from '../store';
import { Button, toastError } from '../ui';
import { connectToPuppetDb, leaveVanishedNode, showDrift } from './connect-dialog';
import styles from './site.module.css';

/** Undefined if the codebase has no snapshot. */
export function useSiteAge(): string | undefined {
  const { value: site } = useRequest(
    'site/read',
    {},
    useWorkbench((state) => state.inputsVersion),
  );
  const [shownAt] = useState(Date.now);
  return site ? ageOf(site, shownAt) : undefined;
}

export function SiteSetting(): ReactNode {
  const inputsVersion = useWorkbench((state) => state.inputsVersion);
  const { value: site, error } = useRequest('site/read', {}, inputsVersion);
  const [shownAt] = useState(Date.now);
  const start = site && /^https?:\/\//.test(site.source) ? { url: site.source, filter: site.filter } : {};
  return (
    <Setting title="Live site" hint="The nodes of a snapshot from PuppetDB become the fleet.">
      {site && <p>{describeSite(site, shownAt).join(' ')}</p>}
      {error !== undefined && (
        <p role="alert" className={styles.error}>
          {messageOf(error)}
        </p>
      )}
      <div className={styles.buttons}>
        <Button icon={Database} onClick={() => connectToPuppetDb(start)}>
          Connect to PuppetDB…
        </Button>
        {site && site.catalogs > 0 && (
          <Button icon={GitCompareArrows} onClick={showDrift}>
            Show drift
          </Button>
        )}
        {(site ?? error) !== undefined && (
          <Button variant="ghost" onClick={() => call('site/forget', {}).then(leaveVanishedNode, toastError)}>
            Forget the snapshot
          </Button>
        )}
      </div>
    </Setting>
  );
}
