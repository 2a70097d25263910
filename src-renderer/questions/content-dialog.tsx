import { FileQuestion } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { basisBlocks } from '../../src-shared/pages/page';
import type { Place } from '../../src-shared/diagnostic';
import { caveatsOfFile, type LandedFile, type Piece } from '../../src-shared/questions/landed-file';
import { useExplanation } from '../api/use-explanation';
import { openPlace, selectResource } from '../store';
import { Banner, shortPath, Dialog, EmptyState, ErrorState, LinkButton, LoadingState } from '../ui';
import { PageView } from './page-view';
import styles from './questions.module.css';

interface Closable {
  onClose: () => void;
}

/** A file of the chosen node, in which each line leads to where it is written. */
export function ContentDialog({ path, onClose }: Closable & { path: string }): ReactNode {
  const { value, error, reload } = useExplanation('questions/file', { path });
  return (
    <Dialog title={value ? `${value.path} on ${value.node}` : path} width={1000} onClose={onClose}>
      {error !== undefined ? (
        <ErrorState title="It cannot be shown" error={error} onRetry={reload} />
      ) : value ? (
        <Content answer={value} onClose={onClose} />
      ) : (
        <LoadingState />
      )}
    </Dialog>
  );
}

const LINES_AT_A_TIME = 1500;

function Content({ answer, onClose }: Closable & { answer: LandedFile }): ReactNode {
  const { file, reason, resource, basis } = answer;
  const [shown, setShown] = useState(LINES_AT_A_TIME);
  const caveats = caveatsOfFile(answer);
  const pieces = file?.pieces ?? [];
  const starts = [1];
  for (const { text } of pieces) starts.push((starts.at(-1) ?? 1) + text.split('\n').length - 1);
  return (
    <>
      {caveats.length > 0 && <Banner>{caveats.join(' ')}</Banner>}
      {file ? (
        <div role="group" aria-label="Content" tabIndex={0} className={styles.content}>
          {pieces.map((piece, index) => {
            const start = starts[index] ?? 1;
            const props = { piece, start, isNamed: piece.resource !== resource, onClose };
            return start <= shown && <Lines key={index} {...props} most={shown - start + 1} />;
          })}
          {pieces.every(({ text, bytes }) => text === '' && !bytes) && (
            <p className={styles.fragment}>It is empty.</p>
          )}
          {(starts.at(-1) ?? 1) > shown && (
            <p className={styles.fragment}>
              <LinkButton onClick={() => setShown(shown + LINES_AT_A_TIME)}>Show more lines</LinkButton>
            </p>
          )}
        </div>
      ) : (
        <EmptyState icon={FileQuestion} title="The catalog does not hold its content">
          {reason}
        </EmptyState>
      )}
      <PageView blocks={basisBlocks(basis)} />
    </>
  );
}

interface LinesProps extends Closable {
  piece: Piece;
  start: number;
  most: number;
  isNamed: boolean;
}

function Lines({
  piece: { resource, text, bytes, lines },
  start,
  most,
  isNamed,
  onClose,
}: LinesProps): ReactNode {
  const texts = text.split('\n');
  function go(place: Place): void {
    onClose();
    openPlace(place);
  }
  function inspect(): void {
    onClose();
    selectResource(resource, 'link');
  }
  return (
    <>
      {isNamed && (
        <p className={styles.fragment}>
          <LinkButton onClick={inspect}>{resource}</LinkButton>
        </p>
      )}
      {text === '' && bytes && <p className={styles.fragment}>These bytes are not text.</p>}
      {lines.slice(0, most).map((place, index) => (
        <button
          key={index}
          type="button"
          title={place.file}
          className={styles.line}
          onClick={() => go(place)}
        >
          <small>{start + index}</small>
          <code>{texts[index]}</code>
          <small>{shortPath(place.file ?? '') + (place.line ? `:${place.line}` : '')}</small>
        </button>
      ))}
    </>
  );
}
