import { Check, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  Header,
  MenuSection,
  MenuTrigger,
  Separator,
} from 'react-aria-components';
import styles from './menu.module.css';
import { Truncated } from './panel';
import { closePopovers, Popover, TriggerButton, type Anchor, type TriggerProps } from './popover';

interface MenuAction {
  label: string;
  run: () => unknown;
  icon?: LucideIcon;
  /** Shown at the right: a shortcut, or a word of explanation. */
  hint?: string;
  /** Makes it a switch of its own. */
  checked?: boolean;
  /** Makes it and its neighbours a choice of one. */
  chosen?: boolean;
  disabled?: boolean;
}

export type MenuItem = MenuAction | { heading: string } | { note: ReactNode } | 'separator';

type Entry = Exclude<MenuItem, 'separator'>;

interface Section {
  entries: Entry[];
  /** Undefined until it has an action. */
  selectionMode?: 'none' | 'single' | 'multiple';
}

function selectionModeOf(entry: Entry): Section['selectionMode'] {
  if (!('run' in entry)) return undefined;
  if (entry.chosen !== undefined) return 'single';
  return entry.checked === undefined ? 'none' : 'multiple';
}

/** A section starts at a heading, and where the actions change their kind. */
function sectionsOf(items: readonly MenuItem[]): (Section | 'separator')[] {
  const sections: (Section | 'separator')[] = [];
  for (const item of items) {
    if (item === 'separator') {
      sections.push(item);
      continue;
    }
    const last = sections.at(-1);
    const selectionMode = selectionModeOf(item);
    if (typeof last !== 'object' || 'heading' in item || differ(last.selectionMode, selectionMode))
      sections.push({ entries: [item], selectionMode });
    else {
      last.entries.push(item);
      last.selectionMode ??= selectionMode;
    }
  }
  return sections;
}

const differ = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && a !== b;

const isMarked = (entry: Entry): boolean => 'run' in entry && (entry.chosen ?? entry.checked ?? false);

interface ItemsProps {
  label: string;
  items: readonly MenuItem[];
}

function Items({ label, items, autoFocus }: ItemsProps & { autoFocus?: 'first' }): ReactNode {
  return (
    <AriaMenu aria-label={label} autoFocus={autoFocus} className={styles.menu}>
      {sectionsOf(items).map((section, index) =>
        section === 'separator' ? (
          <Separator key={index} className={styles.separator} />
        ) : (
          <MenuSection
            key={index}
            selectionMode={section.selectionMode}
            selectedKeys={section.entries.flatMap((entry, at) => (isMarked(entry) ? [`${index}.${at}`] : []))}
          >
            {section.entries.map((entry, at) => (
              <MenuEntry key={at} id={`${index}.${at}`} entry={entry} />
            ))}
          </MenuSection>
        ),
      )}
    </AriaMenu>
  );
}

function MenuEntry({ id, entry }: { id: string; entry: Entry }): ReactNode {
  if ('heading' in entry) return <Header className={styles.heading}>{entry.heading}</Header>;
  if ('note' in entry) {
    // A header is the only text that a menu may hold. With no ref and no id, it does not name its section.
    return <Header render={() => <div className={styles.note}>{entry.note}</div>} />;
  }
  return (
    <AriaMenuItem
      id={id}
      textValue={entry.label}
      isDisabled={entry.disabled}
      className={styles.item}
      onAction={() => {
        closePopovers();
        void entry.run();
      }}
    >
      <ItemText label={entry.label} hint={entry.hint} icon={isMarked(entry) ? Check : entry.icon} />
    </AriaMenuItem>
  );
}

export function ItemText({
  label,
  hint,
  icon: Icon,
}: Pick<MenuAction, 'label' | 'hint' | 'icon'>): ReactNode {
  return (
    <>
      <span className={styles.mark}>{Icon && <Icon size={14} />}</span>
      <Truncated>{label}</Truncated>
      {hint && (
        <Truncated muted className={styles.hint}>
          {hint}
        </Truncated>
      )}
    </>
  );
}

/** A context menu, open while it is mounted. */
export function Menu({
  label,
  items,
  ...place
}: ItemsProps & { anchor: Anchor; onClose: () => void }): ReactNode {
  return (
    <Popover label={label} {...place}>
      <Items label={label} items={items} autoFocus="first" />
    </Popover>
  );
}

export function MenuButton({ items, ...trigger }: ItemsProps & TriggerProps): ReactNode {
  return (
    <MenuTrigger>
      <TriggerButton {...trigger} />
      <Popover label={trigger.label}>
        <Items label={trigger.label} items={items} />
      </Popover>
    </MenuTrigger>
  );
}
