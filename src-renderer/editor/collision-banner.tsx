import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileText } from '../../src-shared/api/files';
import { Banner, baseName, Button, Dialog, showDialog, toastError } from '../ui';
import { revertFile } from './commands';
import { DiffEditor } from './diff-editor';
import type { Document } from './documents/document';
import { useEditor } from './editor-state';
import styles from './editor.module.css';

/** Asks which text to keep when a file with unsaved edits has changed on disk. Until then neither is touched. */
export function CollisionBanner({ document }: { document: Document }): ReactNode {
  const collision = useEditor((state) => state.collisions[document.path]);
  if (!collision || document.rev) return null;
  const isDeleted = collision === 'deleted';
  return (
    <Banner tone="warning" icon={TriangleAlert}>
      {isDeleted ? 'This file is no longer on disk' : 'This file has changed on disk'}, and you have unsaved
      edits.
      <div className={styles.actions}>
        {!isDeleted && <Button onClick={() => compare(document, collision)}>Compare</Button>}
        <Button onClick={() => document.keepEdits()}>Keep my edits</Button>
        <Button onClick={() => revertFile(document.path).catch(toastError)}>
          {isDeleted ? 'Discard them' : 'Use the file on disk'}
        </Button>
      </div>
    </Banner>
  );
}

function compare({ path, model }: Document, onDisk: FileText): Promise<void> {
  return showDialog((close) => (
    <Dialog title={`${baseName(path)}: on disk, and with your edits`} width={1000} onClose={close}>
      <div className={styles.preview}>
        <DiffEditor path={path} before={onDisk.text} after={model.getValue()} />
      </div>
    </Dialog>
  ));
}
