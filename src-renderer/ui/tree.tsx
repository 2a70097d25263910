import { ChevronDown, ChevronRight } from 'lucide-react';
import { useMemo, type KeyboardEvent, type ReactNode } from 'react';
import { VirtualList, type VirtualListProps } from './virtual-list';
import styles from './virtual-list.module.css';

interface TreeProps<Item> extends Pick<
  VirtualListProps<Item>,
  'label' | 'keyOf' | 'renderItem' | 'selectedKey' | 'onSelect' | 'onMenu' | 'rowHeight'
> {
  roots: readonly Item[];
  /** Undefined for a leaf. Keep it and `isOpen` stable, or the rows are rebuilt on each render. */
  childrenOf: (item: Item) => readonly Item[] | undefined;
  isOpen: (item: Item) => boolean;
  onToggle: (item: Item, open: boolean) => void;
  /** Whether a click on an open branch's name closes it. Otherwise only its chevron does. */
  closesOnSelect?: boolean;
  onItemKey?: (event: KeyboardEvent, item: Item) => void;
}

interface Row<Item> {
  item: Item;
  depth: number;
  /** Undefined for a leaf. */
  open?: boolean;
  parent?: Row<Item>;
}

const INDENT = 12;

function visibleRows<Item>({
  roots,
  childrenOf,
  isOpen,
}: Pick<TreeProps<Item>, 'roots' | 'childrenOf' | 'isOpen'>): Row<Item>[] {
  const rows: Row<Item>[] = [];
  const pending: Row<Item>[] = roots.map((item) => ({ item, depth: 0 })).reverse();
  for (let row = pending.pop(); row; row = pending.pop()) {
    const children = childrenOf(row.item);
    if (children) row.open = isOpen(row.item);
    rows.push(row);
    if (!children || !row.open) continue;
    for (const item of children.toReversed()) pending.push({ item, depth: row.depth + 1, parent: row });
  }
  return rows;
}

export function Tree<Item>(props: TreeProps<Item>): ReactNode {
  const { roots, childrenOf, isOpen, onToggle, onMenu, closesOnSelect = true } = props;
  const rows = useMemo(() => visibleRows({ roots, childrenOf, isOpen }), [roots, childrenOf, isOpen]);

  function onItemKey(event: KeyboardEvent, row: Row<Item>, moveTo: (row: Row<Item>) => void): void {
    props.onItemKey?.(event, row.item);
    if (event.altKey) return;
    if (event.key === 'ArrowRight' && row.open === false) onToggle(row.item, true);
    else if (event.key === 'ArrowRight') moveTo(rows.find((other) => other.parent === row) ?? row);
    else if (event.key === 'ArrowLeft' && row.open) onToggle(row.item, false);
    else if (event.key === 'ArrowLeft') moveTo(row.parent ?? row);
  }

  function onSelect({ item, open }: Row<Item>): void {
    if (open === false || (open && closesOnSelect)) onToggle(item, !open);
    props.onSelect?.(item);
  }

  const renderRow = ({ item, open }: Row<Item>): ReactNode => (
    <>
      <span
        className={styles.twisty}
        onClick={
          open === undefined
            ? undefined
            : (event) => {
                event.stopPropagation();
                onToggle(item, !open);
              }
        }
      >
        {open !== undefined && (open ? <ChevronDown size={13} /> : <ChevronRight size={13} />)}
      </span>
      {props.renderItem(item)}
    </>
  );

  return (
    <VirtualList
      role="tree"
      label={props.label}
      items={rows}
      keyOf={(row) => props.keyOf(row.item)}
      selectedKey={props.selectedKey}
      rowHeight={props.rowHeight}
      renderItem={renderRow}
      rowProps={({ depth, open }) => ({
        'aria-level': depth + 1,
        'aria-expanded': open,
        style: { paddingLeft: 4 + depth * INDENT },
      })}
      onSelect={onSelect}
      onItemKey={onItemKey}
      onMenu={onMenu && ((row, point) => onMenu(row.item, point))}
    />
  );
}
