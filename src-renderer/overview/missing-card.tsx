import { Layers, PackageX, Tag, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MissingInput, Survey } from '../../src-shared/api/overview';
import { hieraStubKey } from '../../src-shared/settings';
import { askForFact, askForStub, doWithoutModules, stubKeysWithText } from '../settings/changes';
import { Button, PlaceLink } from '../ui';
import styles from './overview.module.css';
import { Card, NodesButton, Rows } from './parts';

interface Remedy {
  readonly icon: LucideIcon;
  readonly noun: string;
  /** It ends in `…` if it asks for a value. */
  readonly action: string;
  apply(name: string): unknown;
}

const REMEDIES: Record<MissingInput['kind'], Remedy> = {
  fact: { icon: Tag, noun: 'fact', action: 'Set…', apply: (name) => askForFact(name) },
  key: { icon: Layers, noun: 'Hiera key', action: 'Set…', apply: (name) => askForStub(hieraStubKey(name)) },
  module: { icon: PackageX, noun: 'module', action: 'Do without', apply: (name) => doWithoutModules([name]) },
};

export function MissingCard({ survey: { missing } }: { survey: Survey }): ReactNode {
  if (missing.length === 0) return null;
  const namesOf = (wanted: MissingInput['kind']): string[] =>
    missing.filter(({ kind }) => kind === wanted).map(({ name }) => name);
  const [modules, keys] = [namesOf('module'), namesOf('key')];
  const actions = (
    <>
      {modules.length > 1 && (
        <Button onClick={() => doWithoutModules(modules)}>Do without all {modules.length} modules</Button>
      )}
      {keys.length > 1 && (
        <Button onClick={() => stubKeysWithText(keys)}>Stub all {keys.length} keys with text</Button>
      )}
    </>
  );
  return (
    <Card title="What failing nodes lack" count={missing.length} actions={actions}>
      <Rows items={missing} first={3}>
        {({ kind, name, place, nodes }) => {
          const { icon: Icon, noun, action, apply } = REMEDIES[kind];
          return (
            <>
              <Icon size={14} />
              <span className={styles.grow}>
                The {noun} <code>{name}</code>, needed at <PlaceLink place={place} />
              </span>
              <NodesButton nodes={nodes} place={place} />
              <Button aria-label={`${action.replace('…', '')} ${name}`} onClick={() => apply(name)}>
                {action}
              </Button>
            </>
          );
        }}
      </Rows>
    </Card>
  );
}
