import type { ReactNode } from 'react';
import type { Survey } from '../../src-shared/api/overview';
import { doWithoutModules } from '../settings/changes';
import { REMEDIES, RemedyButton } from '../settings/lack';
import { Button, PlaceLink } from '../ui';
import styles from './overview.module.css';
import { Card, NodesButton, Rows } from './parts';

export function MissingCard({ survey: { missing, nodes: all } }: { survey: Survey }): ReactNode {
  if (missing.length === 0) return null;
  const modules = missing.filter(({ kind }) => kind === 'module').map(({ name }) => name);
  const actions = modules.length > 1 && (
    <Button onClick={() => doWithoutModules(modules)}>Do without all {modules.length} modules</Button>
  );
  return (
    <Card title="What failing nodes lack" count={missing.length} actions={actions}>
      <Rows items={missing} first={4}>
        {({ nodes, ...lack }) => {
          const { kind, name, place } = lack;
          const { icon: Icon, noun } = REMEDIES[kind];
          return (
            <>
              <Icon size={14} />
              <span className={styles.grow}>
                The {noun} <code>{name}</code>, needed at <PlaceLink place={place} />
              </span>
              <NodesButton nodes={nodes} place={place} />
              <RemedyButton lack={lack} nodes={nodes.flatMap((index) => all[index]?.name ?? [])} />
            </>
          );
        }}
      </Rows>
    </Card>
  );
}
