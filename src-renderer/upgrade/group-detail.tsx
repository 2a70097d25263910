import { Wand2 } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { editsOf, type Effect, type UpgradeFinding, type UpgradeGroup } from '../../src-shared/upgrade';
import { applyEdits } from '../editor/apply-edits';
import { EditPreview } from '../problems/edit-preview';
import {
  Badge,
  Button,
  countOf,
  Dialog,
  LinkButton,
  PanelBody,
  PlaceLink,
  Prose,
  RefText,
  toast,
  toastError,
} from '../ui';
import styles from './upgrade.module.css';

const PAGE = 100;
const EFFECTS_SHOWN = 5;

interface GroupDetailProps {
  group: UpgradeGroup;
  nodeCount: number;
  canFix: boolean;
}

export function GroupDetail({ group, nodeCount, canFix }: GroupDetailProps): ReactNode {
  const { title, explanation, findings } = group;
  const [shown, setShown] = useState(PAGE);
  const [previewing, setPreviewing] = useState(false);
  const fixable = useMemo(() => findings.filter(({ fix }) => fix), [findings]);
  return (
    <PanelBody className={styles.detail}>
      <header>
        <div>
          <h3>{title}</h3>
          <p>{explanation}</p>
        </div>
        {fixable.length > 0 && (
          <Button variant="primary" icon={Wand2} disabled={!canFix} onClick={() => setPreviewing(true)}>
            {fixable.length === 1 ? 'Preview fix' : `Preview ${fixable.length} fixes`}
          </Button>
        )}
      </header>
      <ul aria-label="Findings" className={styles.findings}>
        {findings.slice(0, shown).map((finding, index) => (
          <FindingRow key={index} finding={finding} nodeCount={nodeCount} />
        ))}
      </ul>
      {findings.length > shown && (
        <LinkButton onClick={() => setShown(shown + PAGE)}>
          Show more ({findings.length - shown} left)
        </LinkButton>
      )}
      {previewing && <FixPreview findings={fixable} onClose={() => setPreviewing(false)} />}
    </PanelBody>
  );
}

function FindingRow({ finding, nodeCount }: { finding: UpgradeFinding; nodeCount: number }): ReactNode {
  const { message, effects, nodes, fix } = finding;
  return (
    <li>
      <div className={styles.where}>
        <PlaceLink place={finding} full />
        <Badge title={nodes.join('\n')}>
          {nodes.length === 1
            ? nodes[0]
            : nodes.length === nodeCount
              ? 'All nodes'
              : countOf(nodes.length, 'node')}
        </Badge>
        {fix && (
          <Badge tone="success" icon={Wand2}>
            {fix.title}
          </Badge>
        )}
      </div>
      {message && (
        <p>
          <Prose text={message} />
        </p>
      )}
      {effects.slice(0, EFFECTS_SHOWN).map((effect, index) => (
        <EffectLine key={index} effect={effect} />
      ))}
      {effects.length > EFFECTS_SHOWN && (
        <p className={styles.more}>and {effects.length - EFFECTS_SHOWN} more</p>
      )}
    </li>
  );
}

function EffectLine({ effect }: { effect: Effect }): ReactNode {
  return (
    <p className={styles.effect}>
      <RefText resource={effect.resource} />{' '}
      {effect.kind === 'changed' ? (
        <>
          {effect.parameter} <del>{effect.from}</del> → <ins>{effect.to}</ins>
        </>
      ) : (
        `${effect.kind === 'added' ? 'enters' : 'leaves'} the catalog`
      )}
    </p>
  );
}

function FixPreview({ findings, onClose }: { findings: UpgradeFinding[]; onClose: () => void }): ReactNode {
  const edits = useMemo(() => editsOf(findings), [findings]);

  function apply(): void {
    onClose();
    applyEdits(edits).then(() => toast('Fixes applied, not yet saved.', { tone: 'success' }), toastError);
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={apply}>
        Apply
      </Button>
    </>
  );
  return (
    <Dialog title="Preview fixes" width={760} onClose={onClose} footer={footer}>
      <p className={styles.more}>
        Compiled both ways: today’s catalog stays as it is, and these findings go.
      </p>
      <EditPreview edits={edits} />
    </Dialog>
  );
}
