import { CircleCheck, CircleHelp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { UNUSED_KINDS } from '../../src-shared/api/overview';
import { isSound } from '../../src-shared/basis';
import {
  nothingUnused,
  REDUNDANT_TITLE,
  UNREACHED_TITLE,
  UNUSED_TITLES,
} from '../../src-shared/fleet-wording';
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
  const unreached = value.unreached.filter(({ name }) => name.includes(filter));
  const redundant = value.redundant.filter(({ name }) => name.includes(filter));
  const isAllUsed = isSound(value.basis) && value.unreached.length === 0;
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
          <EmptyState
            icon={isAllUsed ? CircleCheck : CircleHelp}
            tone={isAllUsed ? 'success' : undefined}
            title={nothingUnused(value)}
          />
        )}
        {groups
          .filter(({ items }) => items.length > 0)
          .map(({ kind, items }) => (
            <Card
              key={kind}
              title={UNUSED_TITLES[kind]}
              count={items.length}
              actions={<Badge tone="success">safe to delete</Badge>}
            >
              <Rows items={items} first={10}>
                {({ name, place }) => (
                  <>
                    <code className={styles.grow}>{name}</code>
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
        {redundant.length > 0 && (
          <Card title={REDUNDANT_TITLE} count={redundant.length}>
            <Rows items={redundant} first={10}>
              {({ name, place, beneath }) => (
                <>
                  <span className={styles.finding}>
                    <code>{name}</code>
                    <span className={styles.muted}>
                      The same as in <PlaceLink place={beneath[0]} full />
                    </span>
                  </span>
                  <PlaceLink place={place} full />
                </>
              )}
            </Rows>
          </Card>
        )}
        {unreached.length > 0 && (
          <Card title={UNREACHED_TITLE} count={unreached.length}>
            <Rows items={unreached} first={10}>
              {({ kind, name, place, reason, referrer }) => (
                <>
                  <span className={styles.finding}>
                    <code>{name}</code>
                    <span className={styles.muted}>
                      {reason} {referrer && <PlaceLink place={referrer} full />}
                    </span>
                  </span>
                  <Badge>{kind}</Badge>
                  {kind !== 'module' && <PlaceLink place={place} />}
                </>
              )}
            </Rows>
          </Card>
        )}
      </div>
    </PanelBody>
  );
}
