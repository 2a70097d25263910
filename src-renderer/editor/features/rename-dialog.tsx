import { TriangleAlert } from 'lucide-react';
import { useState, type FormEvent, type ReactNode } from 'react';
import type { Params } from '../../../src-shared/api';
import type { Renameable, RenamePlan } from '../../../src-shared/editor';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { call } from '../../api';
import { useRequest } from '../../api/use-request';
import {
  Banner,
  Button,
  countOf,
  Dialog,
  Field,
  shortPath,
  showDialog,
  TextInput,
  toast,
  Truncated,
  VirtualList,
} from '../../ui';
import { DiffEditor } from '../diff-editor';
import { editDocuments } from '../documents/edits';
import { moveFiles } from '../session';
import styles from './features.module.css';

type Cursor = Params<'editor/prepare-rename'>;

export async function askToRename({ path, position, rev }: Cursor & { rev?: string }): Promise<void> {
  if (rev) return toast('Only the working tree can be edited.');
  const subject = await call('editor/prepare-rename', { path, position });
  const plan = await showDialog<RenamePlan>((close) => (
    <RenameDialog cursor={{ path, position }} subject={subject} close={close} />
  ));
  if (plan) await carryOut(plan);
}

/** A file cannot move as an unsaved edit can, so a rename that moves one saves all that it touches. */
async function carryOut({ edits, moves, files }: RenamePlan): Promise<void> {
  const documents = await editDocuments(edits, new Map(files.map(({ path, before }) => [path, before])));
  if (moves.length === 0) return;
  for (const document of documents) {
    if (await document.save()) continue;
    throw new FailureError('changed-on-disk', `${document.path} has changed on disk, so no file was moved.`);
  }
  for (const { from, to } of moves) await moveFiles(from, to);
}

interface RenameDialogProps {
  cursor: Cursor;
  subject: Renameable;
  close: (plan?: RenamePlan) => void;
}

function RenameDialog({ cursor, subject: { noun, name }, close }: RenameDialogProps): ReactNode {
  const [newName, setNewName] = useState(name);
  const isChanged = newName !== name && newName !== '';
  const { value, error, loading } = useRequest(
    'editor/plan-rename',
    isChanged ? { ...cursor, newName } : undefined,
  );
  const plan = isChanged ? value : undefined;

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (plan && !loading) close(plan);
  }

  const footer = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button variant="primary" disabled={!plan || loading} onClick={submit}>
        {plan?.moves.length ? 'Rename and save' : 'Rename'}
      </Button>
    </>
  );
  const summary = plan && `${countOf(plan.edits.length, 'change')} in ${countOf(plan.files.length, 'file')}.`;
  return (
    <Dialog title={`Rename ${noun} ${name}`} width={920} onClose={() => close()} footer={footer}>
      <form onSubmit={submit}>
        <Field
          label="New name"
          hint={summary ?? 'Every change is shown here first.'}
          error={error ? messageOf(error) : undefined}
        >
          <TextInput
            label="New name"
            value={newName}
            onChange={setNewName}
            onFocus={({ target }) => target.select()}
          />
        </Field>
      </form>
      <div className={styles.plan}>{plan && <PlanPreview plan={plan} />}</div>
    </Dialog>
  );
}

function PlanPreview({ plan: { files, moves, cautions } }: { plan: RenamePlan }): ReactNode {
  const [chosenPath, setChosenPath] = useState<string>();
  const shown = files.find(({ path }) => path === chosenPath) ?? files[0];
  return (
    <>
      {moves.map(({ from, to }) => (
        <Banner key={from}>
          {from} moves to {to}
        </Banner>
      ))}
      {cautions.map((caution) => (
        <Banner key={caution} tone="warning" icon={TriangleAlert}>
          {caution}
        </Banner>
      ))}
      <div className={styles.changes}>
        <div className={styles.rows}>
          <VirtualList
            label="Files that change"
            items={files}
            keyOf={({ path }) => path}
            selectedKey={shown?.path}
            selectsOnMove
            onSelect={({ path }) => setChosenPath(path)}
            renderItem={({ path }) => <Truncated title={path}>{shortPath(path)}</Truncated>}
          />
        </div>
        {shown && <DiffEditor {...shown} inline />}
      </div>
    </>
  );
}
