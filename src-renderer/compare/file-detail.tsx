import { Eye, Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ComparisonRequest } from '../../src-shared/api/diff';
import type { TracedChange } from '../../src-shared/diff/change';
import { effectWithReason, type FileEffect } from '../../src-shared/diff/groups';
import { useRequest } from '../api/use-request';
import { DiffEditor } from '../editor/diff-editor';
import { Button, EmptyState, ErrorState, LoadingState } from '../ui';
import { AffectedList } from './affected-list';
import styles from './detail.module.css';
import { goToSource } from './go-to-source';
import { ChangeMark } from './marks';

interface FileDetailProps {
  effect: FileEffect;
  request: ComparisonRequest;
  onShowChange: (key: string) => void;
}

const holdsSecret = (finding: TracedChange): boolean =>
  finding.type === 'resource' && finding.parameters.some(({ secret }) => secret);

export function FileDetail({ effect, request, onShowChange }: FileDetailProps): ReactNode {
  const { file, kind, groups } = effect;
  const [isRevealed, setRevealed] = useState(false);
  const changesSecret = groups.some(({ finding }) => holdsSecret(finding));
  const {
    value: texts,
    error,
    reload,
  } = useRequest(
    'diff/file',
    isRevealed || !changesSecret ? { ...request, path: file, reveal: isRevealed } : undefined,
  );

  function source(): ReactNode {
    if (!isRevealed && (changesSecret || texts?.guarded)) {
      return (
        <EmptyState
          icon={Lock}
          title="This file may hold a secret"
          action={
            <Button icon={Eye} onClick={() => setRevealed(true)}>
              Show its edits
            </Button>
          }
        />
      );
    }
    if (error) return <ErrorState error={error} onRetry={reload} />;
    return texts && !texts.guarded ? (
      <DiffEditor path={file} before={texts.from} after={texts.to} />
    ) : (
      <LoadingState />
    );
  }

  return (
    <article aria-label="Edited file" className={styles.detail}>
      <header>
        <ChangeMark kind={kind} size={18} />
        <div>
          <h2>{file}</h2>
          <p>
            {kind}; {effectWithReason(effect)}
          </p>
        </div>
        <Button onClick={() => goToSource({ file, side: kind === 'removed' ? 'from' : undefined })}>
          Open in editor
        </Button>
      </header>
      <AffectedList groups={groups} onShow={onShowChange} />
      <div className={styles.text}>
        <div className={styles.editor}>{source()}</div>
      </div>
    </article>
  );
}
