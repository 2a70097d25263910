import { Save } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { someOf } from '../../src-shared/fleet-wording';
import { TEAM_SETTINGS_FILE } from '../../src-shared/settings';
import { call } from '../api';
import { useRequest } from '../api/use-request';
import { useWorkbench } from '../store';
import { Banner, Button, Checkbox, countOf, ErrorState, toast, toastError } from '../ui';
import styles from './settings.module.css';

async function save(copyFacts: boolean): Promise<void> {
  await call('settings/save-team-file', { copyFacts });
  toast(`Saved ${TEAM_SETTINGS_FILE}.`, { tone: 'success' });
}

export function TeamPage(): ReactNode {
  const [copyFacts, setCopyFacts] = useState(false);
  const version = useWorkbench((state) => state.inputsVersion);
  const { value, error } = useRequest('settings/team-file', { copyFacts }, version);
  const { text, leftOut = [], factsFiles = [] } = value ?? {};
  const copies = factsFiles.map(({ path, replaces }) => (replaces ? `${path} (replacing it)` : path));
  if (error) return <ErrorState error={error} />;
  return (
    <div className={styles.form}>
      <h2>Share with a team and its CI</h2>
      <p>
        A {TEAM_SETTINGS_FILE} at the top of the codebase gives everyone these settings. Yours are added to
        its entries and comments. Check that no stub holds a real secret.
      </p>
      <pre className={styles.preview}>{text}</pre>
      {copies.length > 0 && (
        <div>
          <Checkbox
            label={`Copy the imported facts of ${countOf(copies.length, 'node')} into the codebase`}
            checked={copyFacts}
            onChange={setCopyFacts}
          />
          <p className={styles.hint}>As {someOf(copies)}. Facts can hold secrets too.</p>
        </div>
      )}
      {leftOut.length > 0 && (
        <Banner>
          Left out, since they are personal or name something outside the codebase: {leftOut.join(', ')}.
        </Banner>
      )}
      <div>
        <Button variant="primary" icon={Save} onClick={() => save(copyFacts).catch(toastError)}>
          Save {TEAM_SETTINGS_FILE}
        </Button>
      </div>
    </div>
  );
}
