import { ShieldCheck, Wand2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Diagnostic, Fix } from '../../src-shared/diagnostic';
import { useRequest } from '../api/use-request';
import { applyEdits } from '../editor/apply-edits';
import { useNodeAt, useWorkbench } from '../store';
import { Badge, Button, Dialog, EmptyState, ErrorState, LoadingState, Prose, toast, toastError } from '../ui';
import { EditPreview } from './edit-preview';
import styles from './fix.module.css';

export function FixDialog({
  diagnostic,
  onClose,
}: {
  diagnostic: Diagnostic;
  onClose: () => void;
}): ReactNode {
  const at = useNodeAt();
  const inputsVersion = useWorkbench((state) => state.inputsVersion);
  const { code, message, file, line } = diagnostic;
  const mustAsk = !diagnostic.fixes?.length;
  // Asked again if a file changes meanwhile: an edit is only right for the text that it was made for.
  const asked = useRequest(
    'explain/fixes',
    at && mustAsk ? { ...at, diagnostic: { code, message, file, line } } : undefined,
    inputsVersion,
  );
  const fixes = mustAsk ? asked.value : diagnostic.fixes;
  const [chosen, setChosen] = useState(0);
  const fix = asked.loading ? undefined : fixes?.[chosen];

  function apply({ edits }: Fix): void {
    onClose();
    applyEdits(edits).then(
      () => toast('Fix applied, not yet saved. Undo in the editor takes it back.', { tone: 'success' }),
      toastError,
    );
  }

  function body(): ReactNode {
    if (asked.loading) return <LoadingState label="Trying fixes, and compiling each…" />;
    if (asked.error)
      return <ErrorState title="Fixes could not be worked out" error={asked.error} onRetry={asked.reload} />;
    if (!fixes || !fix)
      return (
        <EmptyState icon={Wand2} title="No fix passed the check">
          No small edit to your own files removes this problem without causing another.
        </EmptyState>
      );
    return (
      <>
        <FixChoices fixes={fixes} chosen={chosen} onChoose={setChosen} />
        <EditPreview key={chosen} edits={fix.edits} rev={at?.rev} />
      </>
    );
  }

  const footer = (
    <>
      {fix && (
        <span className={styles.checked}>
          <ShieldCheck size={14} />
          {at?.rev
            ? `Check out ${at.rev} to apply this.`
            : `Compiled for ${at?.node}: the problem is gone, and no resource is lost.`}
        </span>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!fix || at?.rev !== undefined} onClick={() => fix && apply(fix)}>
        Apply fix
      </Button>
    </>
  );
  return (
    <Dialog title="Preview fix" width={760} onClose={onClose} footer={footer}>
      {body()}
    </Dialog>
  );
}

function FixChoices({
  fixes,
  chosen,
  onChoose,
}: {
  fixes: Fix[];
  chosen: number;
  onChoose: (index: number) => void;
}): ReactNode {
  return (
    <div role="radiogroup" aria-label="Fixes" className={styles.choices}>
      {fixes.map(({ title, note }, index) => (
        <label key={index}>
          <input
            type="radio"
            name="fix"
            autoFocus={index === 0}
            checked={index === chosen}
            onChange={() => onChoose(index)}
          />
          <span>
            <Prose text={title} />
            {note && (
              <small>
                <Prose text={note} />
              </small>
            )}
          </span>
          {index === 0 && fixes.length > 1 && <Badge tone="accent">Best</Badge>}
        </label>
      ))}
    </div>
  );
}
