import { Equal, EqualNot } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Comparison, Verdict } from '../../src-shared/diagnostic';
import { Badge, type Tone } from '../ui';
import styles from './problems.module.css';

const VERDICTS: Record<Verdict, { label: string; tone: Tone; meaning: string }> = {
  identical: {
    label: 'Identical',
    tone: 'success',
    meaning: 'Both ask for the same thing, so one of them can go.',
  },
  'equal-after-overrides': {
    label: 'Equal after overrides',
    tone: 'success',
    meaning: 'They are written differently, but end with the same values.',
  },
  'differs-in-metaparameters': {
    label: 'Differs in metaparameters',
    tone: 'warning',
    meaning: 'Both ask for the same state, but differ in when or how it is applied.',
  },
  conflicting: {
    label: 'Conflicting',
    tone: 'danger',
    meaning: 'They ask for different things. Someone has to choose.',
  },
};

/** Two declarations of one resource, side by side, with what differs first. */
export function ComparisonTable({
  verdict,
  comparison,
}: {
  verdict: Verdict;
  comparison?: Comparison;
}): ReactNode {
  const { label, tone, meaning } = VERDICTS[verdict];
  const cell = (value?: string): ReactNode => (
    <td>{value === undefined ? <em>not set</em> : <code>{value}</code>}</td>
  );
  return (
    <>
      <p>
        <Badge tone={tone}>{label}</Badge> {meaning}
      </p>
      {comparison && comparison.rows.length > 0 && (
        <table className={styles.comparison}>
          <thead>
            <tr>
              <th scope="col">Parameter</th>
              {comparison.headings.map((heading, side) => (
                <th key={side} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {comparison.rows
              .toSorted((a, b) => Number(a.equal) - Number(b.equal))
              .map(({ name, first, second, equal }) => {
                const Sign = equal ? Equal : EqualNot;
                return (
                  <tr key={name} data-equal={equal}>
                    <th scope="row">
                      <Sign size={12} role="img" aria-label={equal ? 'equal' : 'differs'} />{' '}
                      <code>{name}</code>
                    </th>
                    {cell(first)}
                    {cell(second)}
                  </tr>
                );
              })}
          </tbody>
        </table>
      )}
    </>
  );
}
