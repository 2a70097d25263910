import { X } from 'lucide-react';
import { createContext, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { IconButton } from './button';
import { classNames } from './class-names';
import styles from './dialog.module.css';

interface ModalProps {
  label: string;
  onClose: () => void;
  className?: string;
  width?: number;
  children: ReactNode;
}

/** Where popovers go, since all that is outside a modal dialog is inert. */
export const EnclosingDialog = createContext<HTMLElement | null>(null);

/** The browser's own modal: it traps the focus, closes on Escape and gives the focus back. */
export function Modal({ label, onClose, className, width, children }: ModalProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const [layer, setLayer] = useState<HTMLElement | null>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus], input')?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={element}
      aria-label={label}
      className={styles.screen}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
      onMouseDown={(event) => event.target === event.currentTarget && onClose()}
    >
      <div className={classNames(styles.modal, className)} style={{ width }}>
        <EnclosingDialog value={layer}>{children}</EnclosingDialog>
      </div>
      <div ref={setLayer} />
    </dialog>
  );
}

interface DialogProps extends Omit<ModalProps, 'label' | 'className'> {
  title: string;
  /** Its buttons, the main one last. */
  footer?: ReactNode;
}

/** Open for as long as it is mounted. The first input, or a `data-autofocus` element, gets the focus. */
export function Dialog({ title, onClose, width = 480, footer, children }: DialogProps): ReactNode {
  return (
    <Modal label={title} onClose={onClose} width={width}>
      <div className={styles.header}>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div className={styles.body}>{children}</div>
      {footer && <div className={styles.footer}>{footer}</div>}
    </Modal>
  );
}
