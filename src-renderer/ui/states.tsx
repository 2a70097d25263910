import { CircleAlert, RotateCw, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Spinner } from './button';
import { messageOf } from '../../src-shared/failure';
import styles from './states.module.css';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  tone?: 'success' | 'danger';
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, tone, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.state}>
      <span className={styles.emblem} data-tone={tone}>
        <Icon size={18} />
      </span>
      <p className={styles.title}>{title}</p>
      {children && <div className={styles.detail}>{children}</div>}
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}

/** Fades in after a moment, so that a quick answer causes no flash. */
export function LoadingState({ label = 'Loading…' }: { label?: string }): ReactNode {
  return (
    <div role="status" className={`${styles.state} ${styles.loading}`}>
      <Spinner size={18} />
      <span className={styles.detail}>{label}</span>
    </div>
  );
}

interface ErrorStateProps {
  title?: string;
  error: unknown;
  onRetry?: () => void;
}

export function ErrorState({ title = 'That did not work', error, onRetry }: ErrorStateProps): ReactNode {
  return (
    <div role="alert" className={styles.failure}>
      <EmptyState
        icon={CircleAlert}
        tone="danger"
        title={title}
        action={
          onRetry && (
            <Button icon={RotateCw} onClick={onRetry}>
              Try again
            </Button>
          )
        }
      >
        {messageOf(error)}
      </EmptyState>
    </div>
  );
}

/** Without `value` it shows that work is going on, but not how much is left. */
export function Progress({
  label,
  value,
  max = 1,
}: {
  label: string;
  value?: number;
  max?: number;
}): ReactNode {
  const width = value === undefined ? undefined : `${(100 * value) / Math.max(max, Number.EPSILON)}%`;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      className={styles.track}
    >
      <div className={value === undefined ? styles.sweep : styles.fill} style={{ width }} />
    </div>
  );
}
