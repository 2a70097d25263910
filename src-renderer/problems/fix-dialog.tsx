import { Wand2 } from 'lucide-react';
import { Fragment, useCallback, useState, type ReactNode } from 'react';
import type { Diagnostic, Fix } from '../../src-shared/diagnostic';
import { bySafety, objectionTo, type EditEffect } from '../../src-shared/edit-effect';
import { call } from '../api';
import { applyFix } from '../editor/apply-edits';
import { Effect } from '../edits/effect-preview';
import { useNodeAt, useWorkbench } from '../store';
import {
  Badge,
  Button,
  countOf,
  Dialog,
  EmptyState,
  ErrorState,
  LoadingState,
  Prose,
  toastError,
  useAsync,
} from '../ui';
import { EditPreview } from './edit-preview';
import styles from './fix.module.css';

type ComparedFix = Omit<Fix, 'effect'> & { effect: EditEffect };

/** The fixes that work for one node, the safest for all the others first. */
async function rankedFixes(
  { code, message, file, line, fixes }: Diagnostic,
  { node, rev }: { node: string; rev: string | undefined },
  signal: AbortSignal,
): Promise<ComparedFix[]> {
  const problem = { code, message, file, line };
  const found = fixes?.length
    ? fixes
    : await call('explain/fixes', { node, rev, diagnostic: problem }, { signal });
  const compared = found.map(async (fix) => ({
    ...fix,
    effect: await call('edits/effect', { proposal: { edits: fix.edits }, problem, rev }, { signal }),
  }));
  return (await Promise.all(compared)).sort((one, other) => bySafety(one.effect, other.effect));
}

export function FixDialog({
  diagnostic,
  title,
  onClose,
}: {
  diagnostic: Diagnostic;
  /** Of the fix to show first, if not the best. */
  title?: string;
  onClose: () => void;
}): ReactNode {
  const { node, rev } = useNodeAt() ?? {};
  const inputsVersion = useWorkbench((state) => state.inputsVersion);
  const [versionAtFirst] = useState(inputsVersion);
  const hasChanged = inputsVersion !== versionAtFirst;
  // Asked again if a file changes meanwhile: an edit is only right for the text that it was made for.
  const asked = useAsync(
    useCallback(
      (signal: AbortSignal) =>
        node === undefined
          ? undefined
          : rankedFixes(hasChanged ? { ...diagnostic, fixes: [] } : diagnostic, { node, rev }, signal),
      [diagnostic, hasChanged, node, rev],
    ),
    inputsVersion,
  );
  const fixes = asked.loading || asked.error ? undefined : asked.value;
  const [chosen, setChosen] = useState(title);
  const fix = fixes?.find((each) => each.title === chosen) ?? fixes?.[0];

  function apply({ edits }: ComparedFix): void {
    onClose();
    applyFix(edits, 'Fix applied').catch(toastError);
  }

  function body(): ReactNode {
    if (asked.loading) return <LoadingState label="Trying fixes, and comparing each on every node…" />;
    if (asked.error)
      return <ErrorState title="Fixes could not be worked out" error={asked.error} onRetry={asked.reload} />;
    if (!fix && hasChanged)
      return (
        <EmptyState icon={Wand2} title="The code has changed meanwhile">
          If the problem is still there, preview its fix again.
        </EmptyState>
      );
    if (!fixes || !fix)
      return (
        <EmptyState icon={Wand2} title="No fix passed the check">
          No small edit to your own files removes this problem without causing another.
        </EmptyState>
      );
    return (
      <>
        <FixChoices fixes={fixes} chosen={fix} onChoose={setChosen} />
        <Fragment key={fix.title}>
          <Effect effect={fix.effect} />
          <EditPreview edits={fix.edits} rev={rev} />
        </Fragment>
      </>
    );
  }

  const footer = (
    <>
      {fix && (
        <span className={styles.checked}>
          {rev
            ? `Check out ${rev} to apply this.`
            : `On ${node} the problem is gone, and no resource is lost.`}
        </span>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!fix || rev !== undefined} onClick={() => fix && apply(fix)}>
        {fix && objectionTo(fix.effect) ? 'Apply anyway' : 'Apply fix'}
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
  fixes: ComparedFix[];
  chosen: ComparedFix;
  onChoose: (title: string) => void;
}): ReactNode {
  return (
    <div role="radiogroup" aria-label="Fixes" className={styles.choices}>
      {fixes.map(({ title, note, effect }, index) => (
        <label key={index}>
          <input
            type="radio"
            name="fix"
            autoFocus={title === chosen.title}
            checked={title === chosen.title}
            onChange={() => onChoose(title)}
          />
          <span>
            <Prose text={title} />
            {note && (
              <small>
                <Prose text={note} />
              </small>
            )}
          </span>
          <EffectBadge effect={effect} isFirst={index === 0 && fixes.length > 1} />
        </label>
      ))}
    </div>
  );
}

function EffectBadge({ effect, isFirst }: { effect: EditEffect; isFirst: boolean }): ReactNode {
  const { harmed, changed, unevaluated } = effect;
  if (harmed.length > 0) return <Badge tone="danger">Harms {countOf(harmed.length, 'node')}</Badge>;
  if (changed.length > 0)
    return <Badge tone="warning">Changes {countOf(changed.length, 'other node')}</Badge>;
  if (unevaluated.length > 0) return <Badge tone="warning">Not evaluated</Badge>;
  return isFirst && <Badge tone="accent">Best</Badge>;
}
