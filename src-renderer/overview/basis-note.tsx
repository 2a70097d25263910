import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeBasis, describeGap, isSound, type Basis } from '../../src-shared/basis';
import { Banner } from '../ui';
import styles from './overview.module.css';

const GAPS_SHOWN = 3;

export function BasisNote({ basis, children }: { basis: Basis; children?: ReactNode }): ReactNode {
  if (isSound(basis))
    return (
      <Banner tone="neutral">
        {describeBasis(basis)}
        {children}
      </Banner>
    );
  return (
    <Banner tone="warning" icon={TriangleAlert}>
      {describeBasis(basis)}
      {children}
      {basis.gaps.slice(0, GAPS_SHOWN).map((gap, index) => (
        <span key={index} className={styles.gap} title={gap.remedy}>
          {describeGap(gap)}
        </span>
      ))}
    </Banner>
  );
}
