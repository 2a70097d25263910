import { RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Neighbour } from '../../src-shared/explanation';
import { Badge, LinkButton, Prose, RefLink, Section } from '../ui';
import styles from './inspector.module.css';

/** A hub can have hundreds; they come a page at a time. */
const FIRST_PAGE = 8;
const NEXT_PAGE = 50;

interface Props {
  title: string;
  /** What a refreshing relationship means in this direction. */
  refresh: string;
  neighbours: readonly Neighbour[];
}

export function Neighbours({ title, refresh, neighbours }: Props): ReactNode {
  const [shown, setShown] = useState(FIRST_PAGE);
  const rest = neighbours.length - shown;
  return (
    <Section title={title} count={neighbours.length}>
      {neighbours.length === 0 && (
        <p className={styles.quiet}>No relationship of its own, or of anything that contains it.</p>
      )}
      {neighbours.slice(0, shown).map((neighbour, index) => (
        <div key={index} className={styles.neighbour}>
          <RefLink resource={neighbour.ref} />{' '}
          {neighbour.refresh && (
            <Badge tone="accent" icon={RefreshCw}>
              {refresh}
            </Badge>
          )}
          <p className={styles.quiet}>
            {neighbour.through && (
              <>
                through <RefLink resource={neighbour.through} />,{' '}
              </>
            )}
            <Prose text={neighbour.message} places={[neighbour]} />
          </p>
        </div>
      ))}
      {rest > 0 && (
        <LinkButton onClick={() => setShown(shown + NEXT_PAGE)}>
          Show {Math.min(rest, NEXT_PAGE)} more
        </LinkButton>
      )}
    </Section>
  );
}
