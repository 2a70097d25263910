import { useMemo, type ReactNode } from 'react';
import type { PuppetVersion } from '../../src-shared/catalog';
import { editsOf, regroupsNodes, type UpgradeFinding } from '../../src-shared/upgrade';
import { applyFix } from '../editor/apply-edits';
import { EffectPreview, isKnownSafe, useEditEffect } from '../edits/effect-preview';
import { EditPreview } from '../problems/edit-preview';
import { Button, countOf, Dialog, toastError } from '../ui';
import styles from './upgrade.module.css';

interface FixesDialogProps {
  /** Each has a fix. */
  findings: UpgradeFinding[];
  from: PuppetVersion;
  onClose: () => void;
}

export function FixesDialog({ findings, from, onClose }: FixesDialogProps): ReactNode {
  const edits = useMemo(() => editsOf(findings), [findings]);
  const effect = useEditEffect({ proposal: { edits }, puppet: from, regroups: regroupsNodes(findings) });

  function apply(): void {
    onClose();
    applyFix(edits, 'Fixes applied').catch(toastError);
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={effect.loading} onClick={apply}>
        {effect.loading || isKnownSafe(effect) ? 'Apply' : 'Apply anyway'}
      </Button>
    </>
  );
  return (
    <Dialog title="Preview fixes" width={760} onClose={onClose} footer={footer}>
      <p className={styles.more}>
        These edits settle {countOf(findings.length, 'finding')}. Their effect is compared under Puppet {from}
        .
      </p>
      <EffectPreview answer={effect} />
      <EditPreview edits={edits} />
    </Dialog>
  );
}
