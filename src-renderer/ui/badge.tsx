import { CircleDashed, CircleX, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Label } from '../../src-shared/diagnostic';
import styles from './badge.module.css';
import { classNames } from './class-names';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger' | 'special';

interface TonedProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({
  tone = 'neutral',
  icon: Icon,
  title,
  children,
}: TonedProps & { title?: string }): ReactNode {
  return (
    <span className={classNames(styles.badge, styles[tone])} title={title}>
      {Icon && <Icon size={12} />}
      {children}
    </span>
  );
}

/** A full-width notice inside a panel. */
export function Banner({
  tone = 'neutral',
  icon: Icon = Info,
  action,
  children,
}: TonedProps & { action?: ReactNode }): ReactNode {
  return (
    <div role="status" className={classNames(styles.banner, styles[tone])}>
      <Icon size={14} />
      <div className={styles.message}>{children}</div>
      {action}
    </div>
  );
}

const SEVERITY_ICONS: Record<Label, LucideIcon> = {
  error: CircleX,
  'not evaluated': CircleDashed,
  warning: TriangleAlert,
  hint: Info,
};

export function SeverityIcon({ severity, size = 14 }: { severity: Label; size?: number }): ReactNode {
  const Icon = SEVERITY_ICONS[severity];
  const colour = styles[severity === 'not evaluated' ? 'warning' : severity];
  return <Icon size={size} role="img" aria-label={severity} className={colour} data-plain />;
}
