import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useId,
  useRef,
  useState,
  type HTMLAttributes,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import styles from './virtual-list.module.css';

export interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  keyOf: (item: Item) => string;
  /** The inside of a flex row. It must hold nothing focusable. */
  renderItem: (item: Item) => ReactNode;
  selectedKey?: string;
  /** A click or Enter. */
  onSelect?: (item: Item) => void;
  /** Whether the arrow keys select too, as suits a list with a detail pane. */
  selectsOnMove?: boolean;
  /** A right click, or the menu key. */
  onMenu?: (item: Item, point: { x: number; y: number }) => void;
  /** Sees each key first; `preventDefault` keeps it from the list. */
  onItemKey?: (event: KeyboardEvent, item: Item, moveTo: (item: Item) => void) => void;
  rowHeight?: number;
  role?: 'listbox' | 'tree';
  rowProps?: (item: Item) => HTMLAttributes<HTMLDivElement>;
}

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 15,
  PageUp: -15,
  Home: -Infinity,
  End: Infinity,
};

/** Rows of one height, of which only those in view exist. It is one tab stop, moved through with the arrows. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, keyOf, selectedKey, onSelect, onMenu, rowHeight = 24, role = 'listbox' } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<{ key: string; whileSelected?: string }>();
  const cursorKey = cursor && cursor.whileSelected === selectedKey ? cursor.key : selectedKey;
  const found = items.findIndex((item) => keyOf(item) === cursorKey);
  const active = Math.max(0, found);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 10,
    // Assistive technology is pointed at the active row, so it must exist even when scrolled away.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
  });
  const scrolledTo = useRef<string>(undefined);
  useEffect(() => {
    if (found < 0 || scrolledTo.current === cursorKey) return;
    scrolledTo.current = cursorKey;
    rows.scrollToIndex(found);
  }, [rows, found, cursorKey]);

  function moveTo(item: Item, selects = props.selectsOnMove): void {
    setCursor({ key: keyOf(item), whileSelected: selectedKey });
    if (selects) onSelect?.(item);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const item = items[active];
    if (item === undefined) return;
    props.onItemKey?.(event, item, moveTo);
    if (event.defaultPrevented) return;
    const step = STEPS[event.key];
    if (step) moveTo(items[Math.max(0, Math.min(items.length - 1, active + step))] ?? item);
    else if (event.key === 'Enter' || event.key === ' ') onSelect?.(item);
    else if (event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey)) openMenuAtCursor(item);
    else return;
    event.preventDefault();
  }

  function openMenuAtCursor(item: Item): void {
    const row = document.getElementById(`${id}-${active}`)?.getBoundingClientRect();
    if (row) onMenu?.(item, { x: row.left + rowHeight, y: row.bottom });
  }

  return (
    <div
      ref={scroller}
      role={role}
      aria-label={label}
      aria-activedescendant={items.length > 0 ? `${id}-${active}` : undefined}
      tabIndex={0}
      className={styles.list}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          if (item === undefined) return null;
          const extra = props.rowProps?.(item);
          return (
            <div
              {...extra}
              key={keyOf(item)}
              id={`${id}-${index}`}
              role={role === 'tree' ? 'treeitem' : 'option'}
              aria-selected={keyOf(item) === selectedKey}
              data-active={index === active}
              className={styles.row}
              style={{ ...extra?.style, top: start, height: rowHeight }}
              onClick={() => moveTo(item, true)}
              onContextMenu={
                onMenu &&
                ((event) => {
                  event.preventDefault();
                  moveTo(item);
                  onMenu(item, { x: event.clientX, y: event.clientY });
                })
              }
            >
              {props.renderItem(item)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
