import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { Button, IconButton, type ButtonProps } from './button';
import styles from './menu.module.css';
import { Truncated } from './panel';
import { Popover, type Anchor } from './popover';

interface MenuAction {
  label: string;
  run: () => unknown;
  icon?: LucideIcon;
  /** Shown at the right: a shortcut, or a word of explanation. */
  hint?: string;
  checked?: boolean;
  disabled?: boolean;
}

export type MenuItem = MenuAction | { heading: string } | { note: ReactNode } | 'separator';

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
  const index = items.findIndex((item) => item === document.activeElement);
  const targets: Record<string, number> = {
    ArrowDown: (index + 1) % items.length,
    ArrowUp: index - 1,
    Home: 0,
    End: -1,
  };
  const target = targets[event.key];
  if (target === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  items.at(target)?.focus();
}

interface MenuProps {
  label: string;
  items: readonly MenuItem[];
  anchor: Anchor;
  onClose: () => void;
}

export function Menu({ label, items, anchor, onClose }: MenuProps): ReactNode {
  return (
    <Popover anchor={anchor} onClose={onClose}>
      <div role="menu" aria-label={label} className={styles.menu} onKeyDown={moveFocus}>
        {items.map((item, index) => (
          <MenuRow key={index} item={item} onClose={onClose} />
        ))}
      </div>
    </Popover>
  );
}

function MenuRow({ item, onClose }: { item: MenuItem; onClose: () => void }): ReactNode {
  if (item === 'separator') return <hr className={styles.separator} />;
  if ('heading' in item) return <div className={styles.heading}>{item.heading}</div>;
  if ('note' in item) return <div className={styles.note}>{item.note}</div>;
  const Icon = item.checked ? Check : item.icon;
  return (
    <button
      type="button"
      role={item.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked={item.checked}
      disabled={item.disabled}
      tabIndex={-1}
      className={styles.item}
      onClick={() => {
        onClose();
        void item.run();
      }}
    >
      <span className={styles.mark}>{Icon && <Icon size={14} />}</span>
      <Truncated>{item.label}</Truncated>
      {item.hint && (
        <Truncated muted className={styles.hint}>
          {item.hint}
        </Truncated>
      )}
    </button>
  );
}

interface MenuButtonProps extends Pick<ButtonProps, 'variant' | 'icon' | 'className' | 'disabled' | 'title'> {
  label: string;
  items: readonly MenuItem[];
  /** The button's text. With an icon and no text, it is an icon button. */
  children?: ReactNode;
}

export function MenuButton({ label, items, icon, variant, children, ...rest }: MenuButtonProps): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement>();
  const trigger: Omit<ButtonProps, 'icon'> = {
    ...rest,
    'aria-haspopup': 'menu',
    'aria-expanded': anchor !== undefined,
    onClick: (event) => setAnchor(anchor ? undefined : event.currentTarget),
  };
  return (
    <>
      {icon && !children ? (
        <IconButton icon={icon} label={label} {...trigger} />
      ) : (
        <Button icon={icon} variant={variant} aria-label={label} {...trigger}>
          <Truncated>{children ?? label}</Truncated>
          <ChevronDown size={12} />
        </Button>
      )}
      {anchor && <Menu label={label} items={items} anchor={anchor} onClose={() => setAnchor(undefined)} />}
    </>
  );
}
