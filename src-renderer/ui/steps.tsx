import type { ReactNode } from 'react';
import type { Author, CycleStep, Related } from '../../src-shared/diagnostic';
import { openPlace } from '../store';
import { Badge } from './badge';
import { classNames } from './class-names';
import { Prose } from './prose';
import styles from './steps.module.css';

const AUTHORS: Record<Author, ReactNode> = {
  own: null,
  'third-party': (
    <Badge tone="special" title="This line is in a third-party module.">
      module
    </Badge>
  ),
  nobody: <Badge title="Nobody wrote this step: Puppet adds it by a rule of its own.">implied</Badge>,
};

interface StepListProps {
  steps: readonly CycleStep[];
  /** Whether the last step leads back to the first. */
  loops?: boolean;
  active?: number;
  onStep?: (index: number) => void;
}

/** A cycle or a path, one numbered sentence a step. The numbers are those that the graph shows. */
export function StepList({ steps, loops, active, onStep }: StepListProps): ReactNode {
  return (
    <ol aria-label="Steps" className={classNames(styles.steps, loops && styles.loop)}>
      {steps.map((step, index) => (
        <li key={index} aria-current={index === active ? 'step' : undefined} onClick={() => onStep?.(index)}>
          <button
            type="button"
            aria-label={`Step ${index + 1}`}
            className={styles.number}
            onClick={() => openPlace(step, { focus: false })}
          >
            {index + 1}
          </button>
          <p className={styles.sentence}>
            <Prose text={step.message} places={[step, ...(step.related ?? [])]} />{' '}
            {step.author && AUTHORS[step.author]}
          </p>
        </li>
      ))}
    </ol>
  );
}

/** Sentences that each belong to a line of the source. A `chain` is drawn as one leading to the next. */
export function RelatedList({ items, chain }: { items: readonly Related[]; chain?: boolean }): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul className={classNames(styles.related, chain && styles.chain)}>
      {items.map((item, index) => (
        <li key={index}>
          <Prose text={item.message} places={[item]} />
        </li>
      ))}
    </ul>
  );
}
