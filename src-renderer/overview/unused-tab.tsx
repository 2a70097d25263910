import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { UNUSED_KINDS } from '../../src-shared/api/overview';
import { OVERRIDDEN_KEY, UNUSED_TITLES } from '../../src-shared/fleet-wording';
import { Badge, EmptyState, ErrorState, PanelBody, PlaceLink, SearchField, Switch } from '../ui';
import { BasisNote } from './basis-note';
import styles from './overview.module.css';
import { Card, Compiling, Rows } from './parts';
import { useFleetReport } from './use-fleet-report';

export function UnusedTab(): ReactNode {
  const [thirdParty, setThirdParty] = useState(false);
  const [filter, setFilter] = useState('');
  const { value, error, loading, progress, reload } = useFleetReport('overview/unused', { thirdParty });
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (loading || !value) return <Compiling progress={progress} />;
  const groups = UNUSED_KINDS.map((kind) => ({
    kind,
    items: value.items.filter((item) => item.kind === kind && item.name.includes(filter)),
  }));
  return (
    <PanelBody aria-label="Unused code and data">
      <div className={styles.page}>
        <div className={styles.bar}>
          <SearchField
            className={styles.grow}
            label="Filter by name"
            placeholder="Filter what no known node reaches"
            value={filter}
            onChange={setFilter}
          />
          <Switch label="Look inside third-party modules" checked={thirdParty} onChange={setThirdParty} />
        </div>
        <BasisNote basis={value.basis} />
        {value.items.length === 0 && (
          <EmptyState icon={CircleCheck} tone="success" title="Nothing is unused" />
        )}
        {groups
          .filter(({ items }) => items.length > 0)
          .map(({ kind, items }) => (
            <Card key={kind} title={UNUSED_TITLES[kind]} count={items.length}>
              <Rows items={items} first={10}>
                {({ name, place, overridden }) => (
                  <>
                    <code className={styles.grow}>{name}</code>
                    {overridden && <Badge title={`It is ${OVERRIDDEN_KEY}.`}>always overridden</Badge>}
                    {kind === 'module' ? (
                      <span className={styles.muted}>{place.file}</span>
                    ) : (
                      <PlaceLink place={place} full />
                    )}
                  </>
                )}
              </Rows>
            </Card>
          ))}
      </div>
    </PanelBody>
  );
}
