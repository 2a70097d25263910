import type { ReactNode } from 'react';
import type { LookupAnswer } from '../../src-shared/api/overview';
import { valuesPage } from '../../src-shared/questions/values';
import { useRequest } from '../api/use-request';
import { useWorkbench } from '../store';
import { ErrorState, LoadingState, PanelBody } from '../ui';
import { PageView } from './page-view';
import styles from './questions.module.css';

/** Each distinct answer to a lookup, with the nodes that get it. */
export function FleetValues({
  hieraKey,
  merge,
}: {
  hieraKey: string;
  merge: LookupAnswer['strategy'] | undefined;
}): ReactNode {
  const rev = useWorkbench((state) => state.rev);
  const compileVersion = useWorkbench((state) => state.compileVersion);
  const { value, error, reload } = useRequest(
    'questions/values',
    { key: hieraKey, merge, rev },
    compileVersion,
  );
  if (error) return <ErrorState title="It cannot be looked up" error={error} onRetry={reload} />;
  if (!value) return <LoadingState label="Asking every node…" />;
  return (
    <PanelBody role="group" aria-label="Values on all nodes" className={styles.padded}>
      <PageView blocks={valuesPage(value).blocks} />
    </PanelBody>
  );
}
