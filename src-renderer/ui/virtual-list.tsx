import { useMemo, useRef, type HTMLAttributes, type ReactNode } from 'react';
import { useListBox, useOption } from 'react-aria';
import { useListState, type ListState } from 'react-stately';
import { RowCollection } from './row-collection';
import styles from './virtual-list.module.css';
import { rowLayout, singleSelection, useFocusFollowsSelection, VirtualRows } from './virtual-rows';

export interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  keyOf: (item: Item) => string;
  /** With this, typing the first letters of an item's text goes to it. */
  textOf?: (item: Item) => string;
  /** A row's tooltip. */
  titleOf?: (item: Item) => string | undefined;
  /** The inside of a flex row. It must hold nothing focusable. */
  renderItem: (item: Item) => ReactNode;
  selectedKey?: string;
  /** A click, Enter or Space. */
  onSelect?: (item: Item) => void;
  /** Whether the arrow keys select too, as suits a list with a detail pane. */
  selectsOnMove?: boolean;
  rowHeight?: number;
}

export const ROW_HEIGHT = 24;

/** Rows of one height, of which only those in view exist. It is one tab stop, moved through with the arrows. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, keyOf, textOf, selectedKey, rowHeight = ROW_HEIGHT } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const collection = useMemo(
    () => new RowCollection(items.map((value) => ({ key: keyOf(value), value, textValue: textOf?.(value) }))),
    [items, keyOf, textOf],
  );
  const state = useListState(singleSelection(collection, selectedKey, props.onSelect, props.selectsOnMove));
  useFocusFollowsSelection(state, selectedKey);
  const { listBoxProps } = useListBox(
    {
      'aria-label': label,
      isVirtualized: true,
      layoutDelegate: rowLayout(collection, rowHeight, scroller),
      shouldSelectOnPressUp: true,
      escapeKeyBehavior: 'none',
    },
    state,
    scroller,
  );

  return (
    <VirtualRows
      {...listBoxProps}
      className={styles.list}
      scroller={scroller}
      collection={collection}
      focused={collection.getItem(state.selectionManager.focusedKey)}
      rowHeight={rowHeight}
    >
      {({ key, value }, place) => (
        <Option
          state={state}
          rowKey={key}
          className={styles.row}
          style={place}
          title={props.titleOf?.(value)}
        >
          {props.renderItem(value)}
        </Option>
      )}
    </VirtualRows>
  );
}

interface OptionProps extends HTMLAttributes<HTMLElement> {
  state: ListState<unknown>;
  rowKey: string;
}

export function Option({ state, rowKey, ...attributes }: OptionProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const { optionProps } = useOption({ key: rowKey }, state, element);
  return <div {...optionProps} {...attributes} ref={element} />;
}
