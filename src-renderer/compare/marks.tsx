import {
  CircleCheck,
  CircleDot,
  CircleMinus,
  CirclePlus,
  CircleX,
  Ghost,
  RefreshCw,
  Trash2,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChangeKind, TracedChange, DiffStatus } from '../../src-shared/diff/change';
import { effectText, type FileEffect } from '../../src-shared/diff/groups';
import { statusText } from '../../src-shared/diff/wording';
import { Badge, type Tone } from '../ui';
import styles from './compare.module.css';

type Look = [icon: LucideIcon, tone: Tone];

const CHANGE_LOOKS: Record<ChangeKind, Look> = {
  added: [CirclePlus, 'success'],
  removed: [CircleMinus, 'danger'],
  changed: [CircleDot, 'warning'],
};

const STATUS_TONES: Record<DiffStatus, Tone> = {
  broken: 'danger',
  'still-broken': 'danger',
  'not-evaluated': 'warning',
  fixed: 'success',
  changed: 'warning',
  unchanged: 'neutral',
};

function lookOf(finding: TracedChange): Look {
  switch (finding.type) {
    case 'move':
      return CHANGE_LOOKS.changed;
    case 'problem':
      if (finding.kind === 'cured') return [CircleCheck, 'success'];
      if (finding.kind === 'not-evaluated') return [TriangleAlert, 'warning'];
      return finding.diagnostic.severity === 'error' ? [CircleX, 'danger'] : [TriangleAlert, 'warning'];
    case 'consequence':
      if (finding.kind === 'unmanaged') return [Ghost, 'warning'];
      return finding.kind === 'purged' ? [Trash2, 'danger'] : [RefreshCw, 'special'];
    default:
      return CHANGE_LOOKS[finding.kind];
  }
}

/** Decoration: the text beside it says the same. */
const mark = ([Icon, tone]: Look, size: number): ReactNode => (
  <Icon size={size} className={styles.mark} data-tone={tone} />
);

export const FindingMark = ({ finding, size = 14 }: { finding: TracedChange; size?: number }): ReactNode =>
  mark(lookOf(finding), size);

export const ChangeMark = ({ kind, size = 14 }: { kind: ChangeKind; size?: number }): ReactNode =>
  mark(CHANGE_LOOKS[kind], size);

export const StatusBadge = ({ status }: { status: DiffStatus }): ReactNode => (
  <Badge tone={STATUS_TONES[status]}>{statusText(status)}</Badge>
);

export function VerdictBadge({ effect }: { effect: FileEffect }): ReactNode {
  const quietTone = effect.verdict === 'causes-changes' ? 'accent' : 'neutral';
  return <Badge tone={effect.inconclusive ? 'warning' : quietTone}>{effectText(effect)}</Badge>;
}
