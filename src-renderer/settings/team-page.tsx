import { Save } from 'lucide-react';
import type { ReactNode } from 'react';
import { TEAM_SETTINGS_FILE } from '../../src-shared/settings';
import { call } from '../api';
import { useRequest } from '../api/use-request';
import { useWorkbench } from '../store';
import { askToConfirm, Banner, Button, ErrorState, toast, toastError } from '../ui';
import type { PageProps } from './codebase-pages';
import styles from './settings.module.css';

async function save(replaces: boolean): Promise<void> {
  const message = 'Its settings are kept, but its comments and its layout are not.';
  if (
    replaces &&
    !(await askToConfirm({ title: `Replace ${TEAM_SETTINGS_FILE}?`, message, action: 'Replace' }))
  )
    return;
  await call('settings/save-team-file', {});
  toast(`Saved ${TEAM_SETTINGS_FILE}.`, { tone: 'success' });
}

export function TeamPage({ settings: { hasTeamFile } }: PageProps): ReactNode {
  const { value, error } = useRequest(
    'settings/team-file',
    {},
    useWorkbench((state) => state.inputsVersion),
  );
  if (error) return <ErrorState error={error} />;
  return (
    <div className={styles.form}>
      <h2>Share with a team and its CI</h2>
      <p>
        A {TEAM_SETTINGS_FILE} at the top of the codebase gives everyone these settings. Each user&apos;s own
        still win over it. Check that no stub holds a real secret.
      </p>
      <pre className={styles.preview}>{value?.text}</pre>
      {value && value.leftOut.length > 0 && (
        <Banner>
          Left out, since they are personal or name something outside the codebase: {value.leftOut.join(', ')}
          .
        </Banner>
      )}
      <div>
        <Button variant="primary" icon={Save} onClick={() => save(hasTeamFile).catch(toastError)}>
          Save {TEAM_SETTINGS_FILE}
        </Button>
      </div>
    </div>
  );
}
