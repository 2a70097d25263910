import { Trash2, Waypoints } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../src-shared/failure';
import {
  deletionBlocks,
  THING_TITLES,
  usesPage,
  type ThingKind,
  type Uses,
} from '../../src-shared/questions/uses';
import layout from '../overview/overview.module.css';
import { Compiling } from '../overview/parts';
import { useFleetReport } from '../overview/use-fleet-report';
import { showUses, useWorkbench } from '../store';
import { Banner, Button, EmptyState, PanelBody, SearchField } from '../ui';
import { PageView } from './page-view';

export function UsesTab(): ReactNode {
  const name = useWorkbench((state) => state.thing) ?? '';
  return (
    <PanelBody aria-label="Uses">
      <div key={name} className={layout.page}>
        <Question initial={name} />
        {name ? (
          <Search name={name} />
        ) : (
          <EmptyState icon={Waypoints} title="See what something touches">
            Name a class, define, function, module, Hiera key, fact, template or file, to see the resources
            that it reaches on each node.
          </EmptyState>
        )}
      </div>
    </PanelBody>
  );
}

function Question({ initial }: { initial: string }): ReactNode {
  const [text, setText] = useState(initial);
  return (
    <form
      className={layout.bar}
      onSubmit={(event) => {
        event.preventDefault();
        showUses(text.trim());
      }}
    >
      <SearchField
        className={layout.grow}
        label="Name or path"
        placeholder="ntp::servers, os.family, profile/motd.epp"
        value={text}
        onChange={setText}
      />
      <Button type="submit" variant="primary">
        Find uses
      </Button>
    </form>
  );
}

function Search({ name }: { name: string }): ReactNode {
  const [kind, setKind] = useState<ThingKind>();
  const [namesakes, setNamesakes] = useState<ThingKind[]>([]);
  const { value, error, loading, progress } = useFleetReport('questions/uses', { name, kind });
  if (error !== undefined) return <Banner tone="danger">{messageOf(error)}</Banner>;
  if (loading || !value) return <Compiling progress={progress} />;
  const kinds = kind ? namesakes : [value.thing, ...value.others].map((thing) => thing.kind);
  const switches = kinds
    .filter((other) => other !== value.thing.kind)
    .map((other) => (
      <Button
        key={other}
        onClick={() => {
          setNamesakes(kinds);
          setKind(other);
        }}
      >
        Show the {THING_TITLES[other]}
      </Button>
    ));
  return <Answer key={value.thing.kind} name={name} uses={value} actions={switches} />;
}

function Answer({ name, uses, actions }: { name: string; uses: Uses; actions: ReactNode }): ReactNode {
  const { kind } = uses.thing;
  const [isTried, setTried] = useState(false);
  const {
    value: effect,
    error,
    loading,
    progress,
  } = useFleetReport('questions/deletion', isTried ? { name, kind } : undefined);
  const outcome = error === undefined ? effect : messageOf(error);
  const { title, blocks } = usesPage(uses);
  return (
    <>
      <div className={layout.heading}>
        <h1>{title}</h1>
        <div className={layout.actions}>
          {actions}
          {kind !== 'fact' && (
            <Button
              icon={Trash2}
              disabled={isTried}
              title="No file is changed"
              onClick={() => setTried(true)}
            >
              What if it were deleted?
            </Button>
          )}
        </div>
      </div>
      {isTried &&
        (loading || !outcome ? (
          <Compiling progress={progress} />
        ) : (
          <PageView blocks={deletionBlocks(outcome)} />
        ))}
      <PageView blocks={blocks} />
    </>
  );
}
