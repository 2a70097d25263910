import { Wand2 } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Effect, UpgradeFinding, UpgradeGroup } from '../../src-shared/upgrade';
import { Badge, Button, countOf, LinkButton, PanelBody, PlaceLink, Prose, RefText } from '../ui';
import styles from './upgrade.module.css';

const PAGE = 100;
const EFFECTS_SHOWN = 5;

export interface GroupDetailProps {
  group: UpgradeGroup;
  nodeCount: number;
  /** Undefined while no fix can be applied. */
  onPreview: ((findings: UpgradeFinding[]) => void) | undefined;
}

export function GroupDetail({ group, nodeCount, onPreview }: GroupDetailProps): ReactNode {
  const { title, explanation, findings } = group;
  const [shown, setShown] = useState(PAGE);
  const fixable = useMemo(() => findings.filter(({ fix }) => fix), [findings]);
  return (
    <PanelBody className={styles.detail}>
      <header>
        <div>
          <h3>{title}</h3>
          <p>{explanation}</p>
        </div>
        {fixable.length > 0 && (
          <Button variant="primary" icon={Wand2} disabled={!onPreview} onClick={() => onPreview?.(fixable)}>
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
    </PanelBody>
  );
}

function reachOf(nodes: readonly string[], nodeCount: number): string {
  if (nodes.length <= 1) return nodes[0] ?? 'Found in the file';
  return nodes.length === nodeCount ? 'All nodes' : countOf(nodes.length, 'node');
}

function FindingRow({ finding, nodeCount }: { finding: UpgradeFinding; nodeCount: number }): ReactNode {
  const { message, effects, nodes, fix, withheldFix } = finding;
  return (
    <li>
      <div className={styles.where}>
        <PlaceLink place={finding} full />
        <Badge title={nodes.join('\n')}>{reachOf(nodes, nodeCount)}</Badge>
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
      {withheldFix && (
        <p className={styles.more}>
          <Prose text={`“${withheldFix.title}” is not offered: ${withheldFix.reason}.`} />
        </p>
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
