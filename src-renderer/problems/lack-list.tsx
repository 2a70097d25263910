import type { ReactNode } from 'react';
import type { Lack } from '../../src-shared/diagnostic';
import { REMEDIES, RemedyButton } from '../settings/lack';
import { useWorkbench } from '../store';
import styles from './problems.module.css';

export function LackList({ lacks }: { lacks: readonly Lack[] }): ReactNode {
  const node = useWorkbench((state) => state.node);
  return (
    <ul aria-label="What this node lacks" className={styles.lacks}>
      {lacks.map((lack) => {
        const { icon: Icon, noun } = REMEDIES[lack.kind];
        return (
          <li key={`${lack.kind} ${lack.name}`}>
            <Icon size={14} />
            <span>
              This node lacks the {noun} <code>{lack.name}</code>
            </span>
            <RemedyButton lack={lack} nodes={node === undefined ? [] : [node]} />
          </li>
        );
      })}
    </ul>
  );
}
