import { WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Survey } from '../../src-shared/api/overview';
import { blockersOf } from '../../src-shared/blockers';
import { useWorkbench } from '../store';
import { Badge, Button, PlaceLink, Prose } from '../ui';
import { makeUpTheRest } from './init-dialog';
import styles from './overview.module.css';
import { Card, NodesButton, Rows } from './parts';

export function BlockersCard({ survey }: { survey: Survey }): ReactNode {
  const isWorkingTree = useWorkbench(({ rev }) => rev === undefined);
  const blockers = blockersOf(survey);
  if (blockers.length === 0) return null;
  const indexes = new Map(survey.nodes.map(({ name }, index) => [name, index]));
  const isUrgent = blockers.some(({ effect }) => effect !== 'incomplete');
  // With nothing failing, it may still find roles that have no node.
  const actions = isWorkingTree && (
    <Button variant={isUrgent ? 'primary' : undefined} icon={WandSparkles} onClick={makeUpTheRest}>
      Make up what is missing…
    </Button>
  );
  return (
    <Card title="What holds nodes up" count={blockers.length} actions={actions}>
      <Rows items={blockers} first={3}>
        {({ summary, remedy, effect, place, nodes }) => (
          <>
            <span className={styles.finding}>
              <span className={styles.clamped}>
                <Prose text={summary} />
              </span>
              <span className={styles.muted}>
                <Prose text={remedy} /> <PlaceLink place={place} />
              </span>
            </span>
            <Badge tone={effect === 'fails' ? 'danger' : 'warning'}>{effect}</Badge>
            <NodesButton nodes={nodes.flatMap((name) => indexes.get(name) ?? [])} place={place} />
          </>
        )}
      </Rows>
    </Card>
  );
}
