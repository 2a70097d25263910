import { TriangleAlert } from 'lucide-react';
import { useState, type FormEvent, type ReactNode } from 'react';
import type { Params } from '../../../src-shared/api';
import { textsAfter, type Renameable, type RenamePlan } from '../../../src-shared/editor';
import { messageOf } from '../../../src-shared/failure';
import { call } from '../../api';
import { useRequest } from '../../api/use-request';
import { EffectPreview, isKnownSafe, useEditEffect } from '../../edits/effect-preview';
import { useWorkbench } from '../../store';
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
import { applyFiles } from '../documents/changes';
import styles from './features.module.css';

type Cursor = Params<'editor/prepare-rename'>;

export async function askToRename({ path, position, rev }: Cursor & { rev?: string }): Promise<void> {
  if (rev) return toast('Only the working tree can be edited.');
  const subject = await call('editor/prepare-rename', { path, position });
  const plan = await showDialog<RenamePlan>((close) => (
    <RenameDialog cursor={{ path, position }} subject={subject} close={close} />
  ));
  if (plan) await applyFiles(plan.files, `${subject.name} was renamed`);
}

interface RenameDialogProps {
  cursor: Cursor;
  subject: Renameable;
  close: (plan?: RenamePlan) => void;
}

function RenameDialog({ cursor, subject: { noun, name }, close }: RenameDialogProps): ReactNode {
  const [newName, setNewName] = useState(name);
  const isChanged = newName !== name && newName !== '';
  const inputsVersion = useWorkbench((state) => state.inputsVersion);
  const { value, error, loading } = useRequest(
    'editor/plan-rename',
    isChanged ? { ...cursor, newName } : undefined,
    inputsVersion,
  );
  const plan = isChanged ? value : undefined;
  const effect = useEditEffect(
    plan && !loading ? { proposal: { files: textsAfter(plan) }, renamed: plan.renamed } : undefined,
  );
  const isReady = plan !== undefined && !loading && !effect.loading;
  const action = plan?.files.some(({ saved }) => saved) ? 'Rename and save' : 'Rename';

  function submit(event: FormEvent): void {
    event.preventDefault();
    // Enter is no answer to a warning that may only just have appeared.
    if (isReady && isKnownSafe(effect)) close(plan);
  }

  const footer = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button variant="primary" disabled={!isReady} onClick={() => close(plan)}>
        {isReady && !isKnownSafe(effect) ? `${action} anyway` : action}
      </Button>
    </>
  );
  const summary = plan && `${countOf(plan.count, 'change')} in ${countOf(plan.files.length, 'file')}.`;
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
      {plan && <EffectPreview answer={effect} />}
    </Dialog>
  );
}

function PlanPreview({ plan: { files, cautions, reminder } }: { plan: RenamePlan }): ReactNode {
  const [chosenPath, setChosenPath] = useState<string>();
  const moves = files.filter(({ movesTo }) => movesTo !== undefined);
  const chosen = files.find(({ path }) => path === chosenPath) ?? files[0];
  const proposal = chosen && { files: { [chosen.path]: chosen.shown.after } };
  const [previewed] = useRequest('edits/preview', proposal && { proposal }).value ?? [];
  return (
    <>
      {moves.map(({ path, movesTo }) => (
        <Banner key={path}>
          {path} moves to {movesTo}
        </Banner>
      ))}
      {[...(reminder ? [reminder] : []), ...cautions].map((caution) => (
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
            selectedKey={chosen?.path}
            selectsOnMove
            onSelect={({ path }) => setChosenPath(path)}
            renderItem={({ path }) => <Truncated title={path}>{shortPath(path)}</Truncated>}
          />
        </div>
        {previewed && <DiffEditor {...previewed} inline />}
      </div>
    </>
  );
}
