import type { LucideIcon } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { classNames } from './class-names';
import styles from './tabs.module.css';

export interface Tab<Id extends string> {
  id: Id;
  label: string;
  icon?: LucideIcon;
  badge?: ReactNode;
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly Tab<Id>[];
  value: Id;
  onChange: (id: Id) => void;
  variant?: 'underline' | 'segmented';
  className?: string;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Id extends string>({
  label,
  tabs,
  value,
  onChange,
  variant = 'underline',
  className,
}: TabsProps<Id>): ReactNode {
  const tabStop = tabs.find(({ id }) => id === value) ?? tabs[0];

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const step = STEPS[event.key];
    if (!step || event.altKey) return;
    const index = (tabs.findIndex((tab) => tab.id === value) + step + tabs.length) % tabs.length;
    const next = tabs[index];
    if (next) onChange(next.id);
    event.currentTarget.querySelectorAll('button')[index]?.focus();
  }

  return (
    <div
      role="tablist"
      aria-label={label}
      className={classNames(styles.tabs, styles[variant], className)}
      onKeyDown={onKeyDown}
    >
      {tabs.map(({ id, label, icon: Icon, badge }) => (
        <button
          key={id}
          type="button"
          role="tab"
          title={label}
          aria-selected={id === value}
          tabIndex={id === tabStop?.id ? 0 : -1}
          onClick={() => onChange(id)}
        >
          {Icon && <Icon size={14} />}
          <span>{label}</span>
          {badge}
        </button>
      ))}
    </div>
  );
}
