import { useVirtualizer } from '@tanstack/react-virtual';
import { Check, type LucideIcon } from 'lucide-react';
import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import styles from './choice-list.module.css';
import { Truncated } from './panel';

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
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

/** A text field over a virtual list of choices; the focus stays in the field. */
export function ChoiceList<Value>({
  label,
  placeholder = label,
  choices,
  current,
  query,
  onQuery,
  onPick,
}: ChoiceListProps<Value>): ReactNode {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState(() => choices.findIndex((choice) => choice.value === current));
  const active = Math.max(0, Math.min(cursor, choices.length - 1));
  const rows = useVirtualizer({
    count: choices.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  useEffect(() => rows.scrollToIndex(active), [rows, active]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    const choice = choices[active];
    if (step) setCursor(active + step);
    else if (event.key === 'Enter' && choice) onPick(choice.value);
    else return;
    event.preventDefault();
  }

  return (
    <div className={styles.chooser}>
      <input
        role="combobox"
        aria-label={label}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={choices.length > 0 ? `${id}-${active}` : undefined}
        placeholder={placeholder}
        spellCheck={false}
        value={query}
        onChange={(event) => {
          onQuery(event.target.value);
          setCursor(0);
        }}
        onKeyDown={onKeyDown}
      />
      {choices.length === 0 && <p className={styles.nothing}>Nothing matches.</p>}
      <div ref={scroller} id={id} role="listbox" aria-label={label} className={styles.scroller}>
        <div style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const choice = choices[index];
            return (
              choice && (
                <div
                  key={index}
                  id={`${id}-${index}`}
                  role="option"
                  aria-selected={index === active}
                  className={styles.row}
                  style={{ top: start, height: ROW_HEIGHT }}
                  onClick={() => onPick(choice.value)}
                >
                  <ChoiceRow choice={choice} isCurrent={choice.value === current} />
                </div>
              )
            );
          })}
        </div>
      </div>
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
