import { Save } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import type { InitPlan, InitProgress } from '../../src-shared/api/init';
import { describePlan } from '../../src-shared/init-wording';
import { TEAM_SETTINGS_FILE } from '../../src-shared/settings';
import { call } from '../api';
import { Button, Dialog, ErrorState, LoadingState, showDialog, toast, toastError } from '../ui';
import { useAsync } from '../ui/use-async';
import styles from './overview.module.css';

export const makeUpTheRest = (): unknown => showDialog((close) => <InitDialog onClose={close} />);

/** Closing it ends the search. */
function InitDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [progress, setProgress] = useState<InitProgress>();
  const search = useCallback(
    (signal: AbortSignal) => call('init/plan', {}, { signal, onProgress: setProgress }),
    [],
  );
  const { value: plan, error } = useAsync(search, 0);

  async function save({ text, baseId, hiera }: InitPlan): Promise<void> {
    await call('init/save', { text, baseId, hiera });
    toast(`Saved ${TEAM_SETTINGS_FILE}.`, { tone: 'success' });
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        icon={Save}
        disabled={!plan?.isChanged}
        onClick={() => plan && save(plan).catch(toastError)}
      >
        Save {TEAM_SETTINGS_FILE}
      </Button>
    </>
  );
  return (
    <Dialog title="Make up what is missing" width={720} onClose={onClose} footer={footer}>
      {error ? (
        <ErrorState error={error} />
      ) : plan ? (
        <>
          <div>
            {describePlan(plan).map((line) => (
              <p key={line}>{line}</p>
            ))}
          </div>
          {plan.isChanged ? (
            <pre className={styles.proposal} role="region" aria-label={TEAM_SETTINGS_FILE} tabIndex={0}>
              {plan.text}
            </pre>
          ) : (
            <p className={styles.muted}>No guess gets any node further.</p>
          )}
          {plan.hiera && (
            <pre className={styles.proposal} role="region" aria-label={plan.hiera.path} tabIndex={0}>
              {plan.hiera.text}
            </pre>
          )}
        </>
      ) : (
        <LoadingState
          label={
            progress
              ? `Node ${progress.done} of ${progress.total}, compile ${progress.compiles}…`
              : 'Looking for nodes…'
          }
        />
      )}
    </Dialog>
  );
}
