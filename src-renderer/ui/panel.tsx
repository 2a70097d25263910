import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { Badge } from './badge';
import { classNames } from './class-names';
import styles from './panel.module.css';

/** A named region that fills its slot and stacks its children. */
export function Panel({
  label,
  className,
  ...rest
}: ComponentProps<'section'> & { label: string }): ReactNode {
  return <section aria-label={label} {...rest} className={classNames(styles.panel, className)} />;
}

/** The strip along a panel's top. */
export function Toolbar({ title, children }: { title?: string; children?: ReactNode }): ReactNode {
  return (
    <div className={styles.toolbar}>
      {title && <h2 className={styles.title}>{title}</h2>}
      {children}
    </div>
  );
}

export const Spacer = (): ReactNode => <span className={styles.spacer} />;

/** The scrolling rest of a panel. */
export function PanelBody({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div tabIndex={0} {...rest} className={classNames(styles.body, className)} />;
}

interface SectionProps {
  title: string;
  count?: number;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A heading that folds its content away. Folded content is not mounted. */
export function Section({ title, count, startsOpen = true, children }: SectionProps): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <div role="group" aria-label={title} className={styles.section}>
      <h3>
        <button type="button" aria-expanded={open} className={styles.fold} onClick={() => setOpen(!open)}>
          <Chevron size={13} />
          {title}
          {count !== undefined && <Badge>{count}</Badge>}
        </button>
      </h3>
      {open && <div className={styles.content}>{children}</div>}
    </div>
  );
}

/** One line of text that ends in an ellipsis where it does not fit. */
export function Truncated({
  muted,
  className,
  ...rest
}: ComponentProps<'span'> & { muted?: boolean }): ReactNode {
  return <span {...rest} className={classNames(styles.truncated, muted && styles.muted, className)} />;
}
