import { CircleCheck, CircleX, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button, IconButton } from './button';
import { messageOf } from '../../src-shared/failure';
import styles from './toast.module.css';

interface ToastOptions {
  tone?: 'info' | 'success' | 'error';
  action?: { label: string; run: () => unknown };
}

interface Toast extends ToastOptions {
  message: string;
}

const SHOWN_FOR_MS = 6000;
const MOST_SHOWN = 4;
const ICONS = { info: Info, success: CircleCheck, error: CircleX };

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

function dismiss(shown: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== shown) }));
}

/** An error stays until it is dismissed; the others go by themselves. */
export function toast(message: string, options: ToastOptions = {}): void {
  const shown = { message, ...options };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.message !== message), shown].slice(-MOST_SHOWN),
  }));
  if (options.tone !== 'error') setTimeout(() => dismiss(shown), SHOWN_FOR_MS);
}

/** Takes away the toasts that offer to do something. */
export function withdrawOffers(): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter(({ action }) => !action) }));
}

export const toastError = (error: unknown): void => toast(messageOf(error), { tone: 'error' });

export function ToastHost(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div role="log" aria-label="Notifications" className={styles.host}>
      {toasts.map((shown) => (
        <ToastCard key={shown.message} shown={shown} />
      ))}
    </div>
  );
}

function ToastCard({ shown }: { shown: Toast }): ReactNode {
  const { message, tone = 'info', action } = shown;
  const Icon = ICONS[tone];
  return (
    <div className={styles.toast}>
      <Icon size={16} className={styles[tone]} />
      <span className={styles.message}>{message}</span>
      {action && (
        <Button
          onClick={() => {
            dismiss(shown);
            void action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss(shown)} />
    </div>
  );
}
