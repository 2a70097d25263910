import { useCallback, useState, type ReactNode } from 'react';
import type { TracedChange } from '../../src-shared/diff/change';
import { detailLines } from '../../src-shared/diff/details';
import { causesText, CONTEXT_LINES } from '../../src-shared/diff/outline';
import { summaryOf } from '../../src-shared/diff/wording';
import { aside, basisBlocks } from '../../src-shared/pages/page';
import {
  caveatsOfEntry,
  describeSearch,
  shortId,
  signatureOf,
  type Commit,
  type HistoryEntry,
} from '../../src-shared/questions/history';
import { call } from '../api';
import { useNodeAt } from '../store';
import { Banner, Dialog, ErrorState, LinkButton, LoadingState, useAsync } from '../ui';
import { PageView } from './page-view';
import styles from './questions.module.css';

/** The commits that changed a resource of the chosen node, as they are found. Closing it ends the search. */
export function HistoryDialog({ resource, onClose }: { resource: string; onClose: () => void }): ReactNode {
  const at = useNodeAt();
  const [found, setFound] = useState<HistoryEntry[]>([]);
  const load = useCallback(
    (signal: AbortSignal) => {
      const entries: HistoryEntry[] = [];
      const onProgress = (entry: HistoryEntry): void => {
        entries.push(entry);
        setFound([...entries]);
      };
      return at && call('questions/history', { ...at, ref: resource }, { signal, onProgress });
    },
    [at, resource],
  );
  const { value, error, loading, reload } = useAsync(load);
  return (
    <Dialog title={`History of ${resource}`} width={900} onClose={onClose}>
      <ol aria-label="Commits" tabIndex={0} className={styles.history}>
        {found.map((entry, index) => (
          <Entry key={index} entry={entry} />
        ))}
      </ol>
      {loading && <LoadingState label="Searching older commits…" />}
      {error !== undefined && (
        <ErrorState title="Its history cannot be told" error={error} onRetry={reload} />
      )}
      {value && <PageView blocks={[aside(describeSearch(value).join(' ')), ...basisBlocks(value.basis)]} />}
    </Dialog>
  );
}

function Entry({ entry }: { entry: HistoryEntry }): ReactNode {
  const { commit, merged, changes } = entry;
  return (
    <li>
      {commit ? <Message commit={commit} /> : <h3>Not committed yet</h3>}
      {merged.map((each) => (
        <blockquote key={each.id}>
          <Message commit={each} />
        </blockquote>
      ))}
      {caveatsOfEntry(entry).map((caveat) => (
        <Banner key={caveat} tone="warning">
          {caveat}
        </Banner>
      ))}
      {changes.map((change, index) => (
        <Difference key={index} change={change} />
      ))}
    </li>
  );
}

function Message({ commit }: { commit: Commit }): ReactNode {
  return (
    <div>
      <h3>{commit.subject}</h3>
      <p className={styles.quiet}>
        <code>{shortId(commit)}</code> {signatureOf(commit)}
      </p>
      {commit.body && <p className={styles.message}>{commit.body}</p>}
    </div>
  );
}

const FIRST_LINES = 16;

function Difference({ change }: { change: TracedChange }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const lines = detailLines(change, CONTEXT_LINES);
  const shown = showsAll ? lines : lines.slice(0, FIRST_LINES);
  return (
    <div className={styles.difference}>
      <p>
        {summaryOf(change)}{' '}
        <span className={styles.quiet}>{causesText({ finding: change, causes: change.causes })}</span>
      </p>
      {shown.map(({ sign, text }, index) => (
        <code key={index} data-sign={sign}>
          {sign === '@' ? ' ' : sign} {text}
        </code>
      ))}
      {shown.length < lines.length && (
        <p>
          <LinkButton onClick={() => setShowsAll(true)}>
            Show {lines.length - shown.length} more lines
          </LinkButton>
        </p>
      )}
    </div>
  );
}
