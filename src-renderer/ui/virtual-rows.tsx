import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import {
  Fragment,
  useEffect,
  useRef,
  type CSSProperties,
  type HTMLAttributes,
  type ReactNode,
  type RefObject,
} from 'react';
import type { AriaListBoxOptions } from 'react-aria';
import type { ListProps, ListState } from 'react-stately';
import type { RowCollection, RowNode } from './row-collection';

/** The state of a list with one selected row. Choosing that row again is reported too. */
export function singleSelection<Item>(
  collection: RowCollection<Item>,
  selectedKey: string | undefined,
  onSelect: ((item: Item) => void) | undefined,
  selectsOnMove = false,
): ListProps<Item> {
  return {
    collection,
    selectionMode: 'single',
    selectionBehavior: selectsOnMove ? 'replace' : 'toggle',
    selectedKeys: selectedKey === undefined ? [] : [selectedKey],
    disallowEmptySelection: true,
    allowDuplicateSelectionEvents: true,
    onSelectionChange([key]) {
      const row = collection.getItem(key ?? null);
      if (row) onSelect?.(row.value);
    },
  };
}

/** Puts the keyboard's place on a row that was selected from elsewhere, as soon as that row exists. */
export function useFocusFollowsSelection(
  { collection, selectionManager }: ListState<unknown>,
  selectedKey: string | undefined,
): void {
  const followed = useRef<string>(undefined);
  useEffect(() => {
    if (followed.current === selectedKey) return;
    if (selectedKey !== undefined && !collection.getItem(selectedKey)) return;
    followed.current = selectedKey;
    if (selectedKey !== undefined) selectionManager.setFocusedKey(selectedKey);
  });
}

/** Where rows would be if they were drawn, for Page Up and Page Down. */
export function rowLayout(
  collection: RowCollection<unknown>,
  rowHeight: number,
  scroller: RefObject<HTMLElement | null>,
): AriaListBoxOptions<unknown>['layoutDelegate'] {
  return {
    getItemRect(key) {
      const row = collection.getItem(key);
      return row && new DOMRect(0, row.index * rowHeight, 0, rowHeight);
    },
    getVisibleRect: () => new DOMRect(0, scroller.current?.scrollTop, 0, scroller.current?.clientHeight),
    getContentSize: () => ({ width: 0, height: collection.size * rowHeight }),
  };
}

interface VirtualRowsProps<Item> extends Omit<HTMLAttributes<HTMLElement>, 'children'> {
  scroller: RefObject<HTMLDivElement | null>;
  collection: RowCollection<Item>;
  focused: RowNode<Item> | null;
  rowHeight: number;
  children: (row: RowNode<Item>, place: CSSProperties) => ReactNode;
}

/** Draws the rows in view, and keeps the focused one in view when it changes. */
export function VirtualRows<Item>(props: VirtualRowsProps<Item>): ReactNode {
  const { scroller, collection, focused, rowHeight, children, ...attributes } = props;
  const virtualizer = useVirtualizer({
    count: collection.size,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 10,
    // The focused row must exist even when it is scrolled away.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), focused?.index ?? 0])].sort((a, b) => a - b),
  });
  const scrolledTo = useRef<string>(undefined);
  useEffect(() => {
    if (!focused || scrolledTo.current === focused.key) return;
    scrolledTo.current = focused.key;
    virtualizer.scrollToIndex(focused.index);
  }, [virtualizer, focused]);

  return (
    <div {...attributes} ref={scroller}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = collection.at(index);
          return row && <Fragment key={row.key}>{children(row, { top: start, height: rowHeight })}</Fragment>;
        })}
      </div>
    </div>
  );
}
