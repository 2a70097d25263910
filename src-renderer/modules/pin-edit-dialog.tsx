import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PinEdit } from '../../src-shared/modules';
import { applyEdits } from '../editor/apply-edits';
import { DiffEditor } from '../editor/diff-editor';
import { Button, Dialog, showDialog, toastError } from '../ui';
import styles from './modules.module.css';
import { startTrial } from './trial';

type Choice = 'compare' | 'edit';

const endOf = (text: string): { line: number; column: number } => ({
  line: text.split('\n').length,
  column: text.length - text.lastIndexOf('\n'),
});

/** Shows a change of pins, and lets the user see its effect on every node before making it. */
export async function offerPinEdit(title: string, edit: PinEdit, canCompare: boolean): Promise<void> {
  const { path, before, after } = edit;
  const footerOf = (close: (choice?: Choice) => void): ReactNode => (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button variant={canCompare ? 'default' : 'primary'} onClick={() => close('edit')}>
        Edit the Puppetfile
      </Button>
      {canCompare && (
        <Button data-autofocus variant="primary" icon={GitCompareArrows} onClick={() => close('compare')}>
          Compare all nodes
        </Button>
      )}
    </>
  );
  const choice = await showDialog<Choice>((close) => (
    <Dialog title={title} width={820} onClose={close} footer={footerOf(close)}>
      <div className={styles.preview}>
        <DiffEditor path={path} before={before} after={after} inline />
      </div>
    </Dialog>
  ));
  if (choice === 'compare') await startTrial(edit).catch(toastError);
  if (choice === 'edit')
    await applyEdits([{ file: path, start: { line: 1, column: 1 }, end: endOf(before), text: after }]);
}
