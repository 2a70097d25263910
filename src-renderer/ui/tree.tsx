import { ChevronDown, ChevronRight } from 'lucide-react';
import { useMemo, useRef, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import { mergeProps, useContextMenu, usePress, useTree, useTreeItem } from 'react-aria';
import { useTreeState, type TreeState } from 'react-stately';
import type { Point } from './popover';
import { RowCollection, type Row, type RowNode } from './row-collection';
import { ROW_HEIGHT, type VirtualListProps } from './virtual-list';
import styles from './virtual-list.module.css';
import { rowLayout, singleSelection, useFocusFollowsSelection, VirtualRows } from './virtual-rows';

interface TreeProps<Item> extends Omit<VirtualListProps<Item>, 'items'> {
  roots: readonly Item[];
  /** Undefined for a leaf. */
  childrenOf: (item: Item) => readonly Item[] | undefined;
  isOpen: (item: Item) => boolean;
  onToggle: (item: Item, open: boolean) => void;
  /** Whether a click on an open branch's name closes it. Otherwise only its chevron does. */
  closesOnSelect?: boolean;
  /** A right click, or the menu key. */
  onMenu?: (item: Item, point: Point) => void;
  /** Sees each key first; `preventDefault` keeps it from the tree. */
  onItemKey?: (event: KeyboardEvent, item: Item, moveTo: (item: Item) => void) => void;
  /** For headings over a list: the leaves are not set in. */
  isFlush?: boolean;
}

interface Placed<Item> {
  item: Item;
  /** Undefined for a leaf. */
  open?: boolean;
  position: number;
  siblings: number;
}

const INDENT = 12;

type Shape<Item> = Pick<TreeProps<Item>, 'roots' | 'childrenOf' | 'isOpen' | 'keyOf' | 'textOf'>;

function visibleRows<Item>({ roots, childrenOf, isOpen, keyOf, textOf }: Shape<Item>): Row<Placed<Item>>[] {
  const rows: Row<Placed<Item>>[] = [];
  function add(items: readonly Item[], level: number, parentKey?: string): void {
    for (const [index, item] of items.entries()) {
      const key = keyOf(item);
      const children = childrenOf(item);
      const open = children && isOpen(item);
      const value = { item, open, position: index + 1, siblings: items.length };
      rows.push({ key, value, textValue: textOf?.(item), level, parentKey });
      if (children && open) add(children, level + 1, key);
    }
  }
  add(roots, 0);
  return rows;
}

/** Like `VirtualList`, with branches that the left and right arrows close and open. */
export function Tree<Item>(props: TreeProps<Item>): ReactNode {
  const { roots, childrenOf, isOpen, keyOf, textOf, selectedKey, rowHeight = ROW_HEIGHT } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const collection = useMemo(
    () => new RowCollection(visibleRows({ roots, childrenOf, isOpen, keyOf, textOf })),
    [roots, childrenOf, isOpen, keyOf, textOf],
  );
  const state = useTreeState({
    ...singleSelection(collection, selectedKey, ({ item }) => props.onSelect?.(item), props.selectsOnMove),
    expandedKeys: collection.rows.filter(({ value }) => value.open).map(({ key }) => key),
    onExpandedChange(expanded) {
      for (const { key, value } of collection.rows)
        if (value.open === !expanded.has(key)) props.onToggle(value.item, !value.open);
    },
  });
  useFocusFollowsSelection(state, selectedKey);
  const { gridProps } = useTree(
    {
      'aria-label': props.label,
      layoutDelegate: rowLayout(collection, rowHeight, scroller),
      shouldSelectOnPressUp: true,
      escapeKeyBehavior: 'none',
    },
    state,
    scroller,
  );
  const focused = collection.getItem(state.selectionManager.focusedKey);

  function moveTo(item: Item): void {
    state.selectionManager.setFocusedKey(keyOf(item));
    if (props.selectsOnMove) props.onSelect?.(item);
  }

  function offerKey(event: KeyboardEvent): void {
    if (!focused) return;
    props.onItemKey?.(event, focused.value.item, moveTo);
    if (event.defaultPrevented) event.stopPropagation();
    // React Aria would look for a control inside the row.
    else if (event.key === 'ArrowRight') {
      const next = collection.at(focused.index + 1);
      if (next?.parentKey === focused.key) moveTo(next.value.item);
    }
  }

  return (
    <VirtualRows
      {...mergeProps({ onKeyDownCapture: offerKey }, gridProps)}
      aria-rowcount={collection.size}
      className={styles.list}
      scroller={scroller}
      collection={collection}
      focused={focused}
      rowHeight={rowHeight}
    >
      {(node, place) => <TreeRow tree={props} state={state} node={node} place={place} />}
    </VirtualRows>
  );
}

interface TreeRowProps<Item> {
  tree: TreeProps<Item>;
  state: TreeState<Placed<Item>>;
  node: RowNode<Placed<Item>>;
  place: CSSProperties;
}

function TreeRow<Item>({ tree, state, node, place }: TreeRowProps<Item>): ReactNode {
  const { onToggle, onMenu, closesOnSelect = true, isFlush } = tree;
  const { item, open, position, siblings } = node.value;
  const isBranch = open !== undefined;
  const element = useRef<HTMLDivElement>(null);
  const { rowProps, gridCellProps } = useTreeItem({ node, hasChildItems: isBranch }, state, element);
  const name = usePress({
    onPress() {
      if (open === false || (open && closesOnSelect)) onToggle(item, !open);
    },
  });
  const chevron = usePress({ onPress: () => onToggle(item, !open) });
  const { contextMenuProps } = useContextMenu({
    onContextMenu:
      onMenu &&
      (({ target, x, y }) => {
        const { left, top } = target.getBoundingClientRect();
        onMenu(item, { x: left + x, y: top + y });
      }),
  });

  return (
    <div
      {...mergeProps(rowProps, name.pressProps, contextMenuProps)}
      ref={element}
      // Named by all that it shows, marks and counts too.
      aria-label={undefined}
      aria-rowindex={node.index + 1}
      aria-posinset={position}
      aria-setsize={siblings}
      title={tree.titleOf?.(item)}
      className={styles.row}
      style={isFlush ? place : { ...place, paddingLeft: 4 + node.level * INDENT }}
    >
      <div {...gridCellProps} className={styles.cell}>
        {(isBranch || !isFlush) && (
          <span {...(isBranch && chevron.pressProps)} className={styles.twisty}>
            {isBranch && (open ? <ChevronDown size={13} /> : <ChevronRight size={13} />)}
          </span>
        )}
        {tree.renderItem(item)}
      </div>
    </div>
  );
}
