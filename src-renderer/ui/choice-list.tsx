import { Check, type LucideIcon } from 'lucide-react';
import { useId, useLayoutEffect, useMemo, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { useListBox } from 'react-aria';
import { useListState } from 'react-stately';
import styles from './choice-list.module.css';
import { Truncated } from './panel';
import { RowCollection } from './row-collection';
import { Option } from './virtual-list';
import { rowLayout, singleSelection, VirtualRows } from './virtual-rows';

export interface Choice<Value = string> {
  value: Value;
  label: string;
  detail?: string;
  icon?: LucideIcon;
  /** Shown at the right. */
  trailing?: ReactNode;
}

interface ChoiceListProps<Value> {
  label: string;
  placeholder?: string;
  /** Already filtered by `query`. */
  choices: readonly Choice<Value>[];
  current?: Value;
  query: string;
  onQuery: (query: string) => void;
  onPick: (value: Value) => void;
}

const ROW_HEIGHT = 28;
/** All other keys edit the text. */
const LIST_KEYS = ['ArrowDown', 'ArrowUp', 'PageDown', 'PageUp'];

/** A text field over a virtual list of choices. The focus stays in the field, and Enter always has a choice to take. */
export function ChoiceList<Value>(props: ChoiceListProps<Value>): ReactNode {
  const { label, placeholder = label, choices, current, query, onQuery, onPick } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const collection = useMemo(
    () => new RowCollection(choices.map((value, index) => ({ key: String(index), value }))),
    [choices],
  );
  const chosen = collection.rows.find((row) => row.value.value === current);
  const state = useListState(singleSelection(collection, chosen?.key, ({ value }) => onPick(value)));
  const { listBoxProps } = useListBox(
    {
      id,
      'aria-label': label,
      isVirtualized: true,
      layoutDelegate: rowLayout(collection, ROW_HEIGHT, scroller),
      shouldUseVirtualFocus: true,
      shouldSelectOnPressUp: true,
    },
    state,
    scroller,
  );
  const { selectionManager } = state;
  const focused = collection.getItem(selectionManager.focusedKey);
  useLayoutEffect(() => {
    const start = chosen && !query ? chosen : collection.at(0);
    if (!focused && start) selectionManager.setFocusedKey(start.key);
  });

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (LIST_KEYS.includes(event.key)) listBoxProps.onKeyDown?.(event);
    else if (event.key === 'Enter' && focused && !event.nativeEvent.isComposing) {
      event.preventDefault();
      onPick(focused.value.value);
    }
  }

  return (
    <div className={styles.chooser}>
      <input
        autoFocus
        role="combobox"
        aria-label={label}
        aria-expanded
        aria-autocomplete="list"
        aria-controls={id}
        aria-activedescendant={focused ? `${id}-${focused.key}` : undefined}
        placeholder={placeholder}
        spellCheck={false}
        value={query}
        onChange={(event) => {
          onQuery(event.target.value);
          selectionManager.setFocusedKey(null);
        }}
        onKeyDown={onKeyDown}
      />
      {choices.length === 0 && <p className={styles.nothing}>Nothing matches.</p>}
      <VirtualRows
        {...listBoxProps}
        className={styles.scroller}
        scroller={scroller}
        collection={collection}
        focused={focused}
        rowHeight={ROW_HEIGHT}
      >
        {(row, place) => (
          <Option
            state={state}
            rowKey={row.key}
            id={`${id}-${row.key}`}
            data-active={row === focused}
            className={styles.row}
            style={place}
          >
            <ChoiceRow choice={row.value} isCurrent={row === chosen} />
          </Option>
        )}
      </VirtualRows>
    </div>
  );
}

function ChoiceRow({ choice, isCurrent }: { choice: Choice<unknown>; isCurrent: boolean }): ReactNode {
  const Icon = isCurrent ? Check : choice.icon;
  return (
    <>
      <span className={styles.mark}>{Icon && <Icon size={14} />}</span>
      <Truncated>{choice.label}</Truncated>
      {choice.detail && <Truncated muted>{choice.detail}</Truncated>}
      <span className={styles.trailing}>{choice.trailing}</span>
    </>
  );
}
