import { Search, X } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classNames } from './class-names';
import styles from './fields.module.css';

interface TextProps extends Omit<ComponentProps<'input'>, 'onChange' | 'value'> {
  /** Its accessible name. */
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function TextInput({ label, onChange, className, ...rest }: TextProps): ReactNode {
  return (
    <input
      aria-label={label}
      spellCheck={false}
      autoComplete="off"
      {...rest}
      className={classNames(styles.input, className)}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

export function SearchField({ className, ...rest }: TextProps): ReactNode {
  return (
    <div className={classNames(styles.search, className)}>
      <Search size={13} />
      <TextInput placeholder={rest.label} {...rest} />
      {rest.value && (
        <button type="button" aria-label="Clear" tabIndex={-1} onClick={() => rest.onChange('')}>
          <X size={13} />
        </button>
      )}
    </div>
  );
}

/** A form row: a caption above its control, and a hint or an error below. */
export function Field({
  label,
  hint,
  error,
  children,
}: {
  label: string;
  hint?: ReactNode;
  error?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={styles.field}>
      <span className={styles.caption}>{label}</span>
      {children}
      {error ? (
        <span role="alert" className={styles.error}>
          {error}
        </span>
      ) : (
        hint && <span className={styles.hint}>{hint}</span>
      )}
    </div>
  );
}

interface ToggleProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  title?: string;
}

export function Switch({ label, checked, onChange, title }: ToggleProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      title={title}
      className={styles.toggle}
      onClick={() => onChange(!checked)}
    >
      <span className={styles.slot} />
      {label}
    </button>
  );
}

export function Checkbox({ label, checked, onChange, title }: ToggleProps): ReactNode {
  return (
    <label className={styles.toggle} title={title}>
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}
