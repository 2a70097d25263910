import { CircleCheck, CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import { labelOf } from '../../src-shared/diagnostic';
import { describeOmissions } from '../../src-shared/validation-wording';
import {
  countOf,
  EmptyState,
  ErrorState,
  LoadingState,
  PanelBody,
  PlaceLink,
  Prose,
  SeverityIcon,
} from '../ui';
import styles from './overview.module.css';
import { Card, Rows } from './parts';
import { useFleetReport } from './use-fleet-report';

/** What `catwalk validate` finds. */
export function FilesTab(): ReactNode {
  const { value, error, loading, reload } = useFleetReport('validate/run', {});
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (loading || !value) return <LoadingState label="Checking every file…" />;
  const files = countOf(value.files, 'file');
  const omissions = describeOmissions(value);
  return (
    <PanelBody aria-label="Problems in files">
      <div className={styles.page}>
        <p className={styles.muted}>
          Whether each file parses, and whether what it names exists, also in code that no node runs.{' '}
          {omissions.join(' ')}
        </p>
        {value.diagnostics.length === 0 ? (
          <EmptyState
            icon={omissions.length === 0 ? CircleCheck : CircleHelp}
            tone={omissions.length === 0 ? 'success' : undefined}
            title={`No problems in ${files}`}
          />
        ) : (
          <Card title={`Problems in ${files}`} count={value.diagnostics.length}>
            <Rows items={value.diagnostics} first={30}>
              {(diagnostic) => (
                <>
                  <SeverityIcon severity={labelOf(diagnostic)} />
                  <span className={styles.finding}>
                    <span className={styles.clamped}>
                      <Prose text={diagnostic.message} />
                    </span>
                    <span className={styles.muted}>
                      {diagnostic.code} <PlaceLink place={diagnostic} full />
                    </span>
                  </span>
                </>
              )}
            </Rows>
          </Card>
        )}
      </div>
    </PanelBody>
  );
}
