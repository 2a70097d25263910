import type { ReactNode } from 'react';
import { useState } from 'react';
import type { NodesProgress } from '../../src-shared/api/overview';
import type { Place } from '../../src-shared/diagnostic';
import { someOf } from '../../src-shared/fleet-wording';
import { chooseNode, openPlace, showView } from '../store';
import { countOf, LinkButton, LoadingState, MenuButton } from '../ui';
import styles from './overview.module.css';
import { useSurvey } from './survey-store';

export function exploreNode(node: string, place?: Place): void {
  chooseNode(node);
  showView('explore');
  if (place) openPlace(place);
}

export function Card({
  title,
  count,
  actions,
  children,
}: {
  title: string;
  count?: number;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className={styles.card}>
      <header>
        <h2>{title}</h2>
        {count !== undefined && <span className={styles.muted}>{count.toLocaleString('en')}</span>}
        <div className={styles.actions}>{actions}</div>
      </header>
      {children}
    </section>
  );
}

/** A list that starts short, and grows on request. */
export function Rows<Item>({
  items,
  first = 6,
  children,
}: {
  items: readonly Item[];
  first?: number;
  children: (item: Item) => ReactNode;
}): ReactNode {
  const [shown, setShown] = useState(first);
  return (
    <ul className={styles.rows}>
      {items.slice(0, shown).map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {items.length > shown && (
        <li>
          <LinkButton onClick={() => setShown(shown + 100)}>
            Show more ({(items.length - shown).toLocaleString('en')} left)
          </LinkButton>
        </li>
      )}
    </ul>
  );
}

const MENU_LENGTH = 30;

/** The nodes that a finding touches. Choosing one opens it, at the finding's place. */
export function NodesButton({ nodes, place }: { nodes: readonly number[]; place?: Place }): ReactNode {
  const all = useSurvey(({ survey }) => survey?.nodes);
  const names = nodes.map((index) => all?.[index]?.name ?? '');
  const items = names
    .slice(0, MENU_LENGTH)
    .map((name) => ({ label: name, run: () => exploreNode(name, place) }));
  const more = names.length > MENU_LENGTH ? [{ note: `and ${names.length - MENU_LENGTH} more` }] : [];
  return (
    <MenuButton
      variant="ghost"
      label={countOf(names.length, 'node')}
      title={someOf(names)}
      items={[...items, ...more]}
      className={styles.nodesButton}
    >
      {countOf(names.length, 'node')}
    </MenuButton>
  );
}

export function Compiling({ progress }: { progress: NodesProgress | undefined }): ReactNode {
  return (
    <LoadingState
      label={progress ? `Compiled ${progress.done} of ${countOf(progress.total, 'node')}…` : 'Compiling…'}
    />
  );
}
