import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner, baseName, Button, Dialog, showDialog, toastError } from '../ui';
import { revertFile } from './commands';
import { DiffEditor } from './diff-editor';
import type { Document } from './documents/document';
import { useEditor } from './editor-state';
import styles from './editor.module.css';

const WORDING = {
  changed: {
    news: 'This file has changed on disk, and you have unsaved edits.',
    giveWay: 'Use the file on disk',
  },
  deleted: { news: 'This file is no longer on disk, and you have unsaved edits.', giveWay: 'Discard them' },
  rival: {
    news: 'This file has other unsaved edits, made in another window.',
    giveWay: 'Use the other edits',
  },
};

/** Asks which text to keep when unsaved edits collide with the disk or another window. Until then neither is touched. */
export function CollisionBanner({ document }: { document: Document }): ReactNode {
  const collision = useEditor((state) => state.collisions[document.path]);
  if (!collision || document.rev) return null;
  const { path, buffer } = document;
  const isRival = collision.kind === 'rival';
  const source = isRival ? 'in the other window' : 'on disk';
  return (
    <Banner tone="warning" icon={TriangleAlert}>
      {WORDING[collision.kind].news}
      <div className={styles.actions}>
        {collision.kind !== 'deleted' && (
          <Button onClick={() => compare(document, source, collision.text)}>Compare</Button>
        )}
        <Button onClick={() => buffer.keepEdits()}>Keep my edits</Button>
        <Button onClick={() => (isRival ? buffer.adoptRival() : revertFile(path).catch(toastError))}>
          {WORDING[collision.kind].giveWay}
        </Button>
      </div>
    </Banner>
  );
}

function compare({ path, model }: Document, source: string, other: string): Promise<void> {
  return showDialog((close) => (
    <Dialog title={`${baseName(path)}: ${source}, and with your edits`} width={1000} onClose={close}>
      <div className={styles.preview}>
        <DiffEditor path={path} before={other} after={model.getValue()} />
      </div>
    </Dialog>
  ));
}
