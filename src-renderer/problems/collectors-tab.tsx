import { Magnet } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { CollectorExplanation } from '../../src-shared/explanation';
import { useExplanation } from '../api/use-explanation';
import { openPlace, revealResource } from '../store';
import {
  Badge,
  EmptyState,
  ErrorState,
  LoadingState,
  RefText,
  Spacer,
  Split,
  Truncated,
  VirtualList,
} from '../ui';

type Match = CollectorExplanation['matched'][number];

export function CollectorsTab(): ReactNode {
  const { value, error, reload } = useExplanation('explain/collectors', {});
  const collectors = useMemo(
    () => value?.map((collector, index) => ({ ...collector, key: String(index) })),
    [value],
  );
  const [chosenKey, setChosenKey] = useState<string>();
  if (error) return <ErrorState title="The collectors cannot be listed" error={error} onRetry={reload} />;
  if (!collectors) return <LoadingState />;
  const chosen = collectors.find(({ key }) => key === chosenKey) ?? collectors[0];
  if (!chosen)
    return (
      <EmptyState icon={Magnet} title="No collectors">
        Nothing like <code>{'User <| |>'}</code> ran for this node.
      </EmptyState>
    );

  const list = (
    <VirtualList
      label="Collectors"
      items={collectors}
      keyOf={({ key }) => key}
      selectedKey={chosen.key}
      selectsOnMove
      onSelect={(collector) => {
        setChosenKey(collector.key);
        openPlace(collector, { focus: false });
      }}
      renderItem={({ text, container, matched }) => (
        <>
          <Truncated title={text}>
            <code>{text}</code>
          </Truncated>
          <Truncated muted>in {container}</Truncated>
          <Spacer />
          <Badge>{matched.length}</Badge>
        </>
      )}
    />
  );
  return (
    <Split
      id="collectors"
      panes={[
        { id: 'collector list', content: list },
        { id: 'matches', content: <Matches matches={chosen.matched} /> },
      ]}
    />
  );
}

function Matches({ matches }: { matches: Match[] }): ReactNode {
  if (matches.length === 0) return <EmptyState icon={Magnet} title="It matched nothing" />;
  return (
    <VirtualList
      label="Matched resources"
      items={matches}
      keyOf={({ ref }) => ref}
      onSelect={({ ref }) => revealResource(ref, 'link')}
      renderItem={(match) => <MatchRow match={match} />}
    />
  );
}

function MatchRow({ match: { ref, realized, changes } }: { match: Match }): ReactNode {
  const summary = changes
    .map(({ name, from, to }) => `${name} => ${to}${from === undefined ? '' : ` (was ${from})`}`)
    .join(', ');
  return (
    <>
      <Truncated title={ref}>
        <code>
          <RefText resource={ref} />
        </code>
      </Truncated>
      {realized && <Badge tone="accent">realised</Badge>}
      <Truncated muted title={summary}>
        {summary}
      </Truncated>
    </>
  );
}
