import { Search, X } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Survey } from '../../src-shared/api/overview';
import {
  columnsOf,
  itemIdOf,
  mapOf,
  relatedTo,
  type MapColumn,
  type MapItem,
  type MapItems,
} from '../../src-shared/code-map';
import { countOf, IconButton, Picker, PlaceLink, Truncated } from '../ui';
import mapStyles from './code-map.module.css';
import styles from './overview.module.css';
import { Card, NodesButton, Rows } from './parts';

const ROW_HEIGHT = 26;
const ROWS = { whole: 18, focused: 60 };
/** The share of a column's width that its boxes take; the lines have the rest. */
const BOX_SHARE = 0.68;

export function CodeMap({ survey }: { survey: Survey }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const items = useMemo(() => mapOf(survey), [survey]);
  const choices = useMemo(
    () =>
      [...new Set(survey.uses.map(({ used }) => used))].sort().map((name) => ({ value: name, label: name })),
    [survey],
  );
  const focus = chosen === undefined ? undefined : items.get(itemIdOf(items, chosen));
  const columns = useMemo(() => {
    const related = focus && relatedTo(items, focus.id);
    return columnsOf(
      [...items.values()].filter(({ id }) => related?.has(id) ?? true),
      focus ? ROWS.focused : ROWS.whole,
    );
  }, [items, focus]);
  if (items.size === 0) return null;
  const actions = (
    <>
      <Picker
        label="Who uses a class"
        placeholder="Who uses…"
        icon={Search}
        choices={choices}
        value={chosen}
        onChange={setChosen}
      />
      {focus && <IconButton icon={X} label="Show the whole map" onClick={() => setChosen(undefined)} />}
    </>
  );
  return (
    <Card title="Map" actions={actions}>
      <Drawing
        columns={columns}
        focus={focus}
        onChoose={({ id }) => setChosen(id === focus?.id ? undefined : id)}
      />
      {chosen !== undefined && focus && focus.tier > 0 && (
        <Users survey={survey} items={items} name={chosen} />
      )}
    </Card>
  );
}

interface DrawingProps {
  columns: readonly MapColumn[];
  focus: MapItem | undefined;
  onChoose: (item: MapItem) => void;
}

function Drawing({ columns, focus, onChoose }: DrawingProps): ReactNode {
  const [pointed, setPointed] = useState<string>();
  const rows = Math.max(...columns.map(({ items }) => items.length));
  const span = columns.length - 1 + BOX_SHARE;
  const percent = (x: number): string => `${(100 * x) / span}%`;
  const placed = new Map(
    columns.flatMap(({ items }, x) =>
      items.map((item, row) => [item.id, { item, x, y: row * ROW_HEIGHT }] as const),
    ),
  );
  const links = [...placed.values()].flatMap((from) =>
    [...from.item.uses]
      .flatMap((id) => placed.get(id) ?? [])
      .filter((to) => to.x > from.x)
      .map((to) => ({ from, to })),
  );
  return (
    <div className={mapStyles.map}>
      <div className={mapStyles.titles}>
        {columns.map(({ title, items, leftOut }, x) => (
          <span key={title} style={{ left: percent(x) }}>
            {title}
            {leftOut > 0 && ` · ${items.length} most used of ${items.length + leftOut}`}
          </span>
        ))}
      </div>
      <div className={mapStyles.canvas} style={{ height: rows * ROW_HEIGHT }}>
        <svg
          aria-hidden
          viewBox={`0 ${-ROW_HEIGHT / 2} ${span} ${rows * ROW_HEIGHT}`}
          preserveAspectRatio="none"
        >
          {links.map(({ from, to }) => {
            const [start, middle] = [from.x + BOX_SHARE, (from.x + BOX_SHARE + to.x) / 2];
            const isPointed = pointed === from.item.id || pointed === to.item.id;
            return (
              <path
                key={`${from.item.id} ${to.item.id}`}
                data-pointed={isPointed}
                d={`M${start} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`}
              />
            );
          })}
        </svg>
        {[...placed.values()].map(({ item, x, y }) => (
          <button
            key={item.id}
            type="button"
            aria-pressed={item === focus}
            title={`${item.id}, on ${countOf(item.nodes.size, 'node')}`}
            data-tier={item.tier}
            style={{ left: percent(x), width: percent(BOX_SHARE), top: y }}
            onClick={() => onChoose(item)}
            onPointerEnter={() => setPointed(item.id)}
            onPointerLeave={() => setPointed(undefined)}
          >
            <Truncated>{item.label}</Truncated>
            {item.tier > 0 && <small>{item.nodes.size}</small>}
          </button>
        ))}
      </div>
    </div>
  );
}

/** For a module's name, the uses of any of its classes from outside it. */
function Users({ survey, items, name }: { survey: Survey; items: MapItems; name: string }): ReactNode {
  const uses = survey.uses.filter(
    ({ user, used }) => used === name || (itemIdOf(items, used) === name && itemIdOf(items, user) !== name),
  );
  return (
    <section aria-label={`Who uses ${name}`} className={mapStyles.users}>
      <Rows key={name} items={uses}>
        {({ user, used, place, nodes }) => (
          <>
            <span className={styles.grow}>
              {user ? <code>{user}</code> : 'The node itself'} declares <code>{used}</code>
            </span>
            <PlaceLink place={place} />
            <NodesButton nodes={nodes} place={place} />
          </>
        )}
      </Rows>
    </section>
  );
}
