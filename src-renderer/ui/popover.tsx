import { ChevronDown } from 'lucide-react';
import { use, useEffect, useState, type ReactNode } from 'react';
import {
  Button as AriaButton,
  DialogTrigger,
  Popover as AriaPopover,
  OverlayTriggerStateContext,
} from 'react-aria-components';
import { flushSync } from 'react-dom';
import { Button, IconButton, type ButtonProps } from './button';
import { EnclosingDialog } from './dialog';
import styles from './menu.module.css';
import { Truncated } from './panel';

export interface Point {
  x: number;
  y: number;
}

/** An element to hang below, or the point of a right click. */
export type Anchor = HTMLElement | Point;

interface PopoverProps {
  label: string;
  /** With these two it is open while it is mounted. Without them it belongs to the trigger around it. */
  anchor?: Anchor;
  onClose?: () => void;
  children: ReactNode;
}

const GAP = 4;

const closers = new Set<() => void>();

/** The rest of the window is inert behind a popover, so call this before doing anything that may move the focus. */
export function closePopovers(): void {
  if (closers.size > 0) flushSync(() => closers.forEach((close) => close()));
}

/** Floats above everything, dialogs too. Escape or a click elsewhere closes it. */
export function Popover({ label, anchor, onClose, children }: PopoverProps): ReactNode {
  const trigger = use(OverlayTriggerStateContext);
  const close = onClose ?? trigger?.close;
  const anchoring = anchor && {
    isOpen: true,
    onOpenChange: onClose,
    ...(anchor instanceof HTMLElement
      ? { triggerRef: { current: anchor } }
      : { triggerRef: { current: document.body }, getTargetRect: () => new DOMRect(anchor.x, anchor.y) }),
  };
  return (
    <AriaPopover
      {...anchoring}
      aria-label={label}
      placement="bottom start"
      offset={GAP}
      containerPadding={2 * GAP}
      className={styles.popover}
      UNSTABLE_portalContainer={use(EnclosingDialog) ?? undefined}
    >
      {close && <WhileOpen close={close} />}
      {children}
    </AriaPopover>
  );
}

function WhileOpen({ close }: { close: () => void }): null {
  useEffect(() => {
    closers.add(close);
    return () => void closers.delete(close);
  }, [close]);

  // React Aria gives the focus back a frame later: too late for a dialog that a menu opens to know where it was.
  const [opener] = useState(() => document.activeElement);
  useEffect(
    () => () => {
      if (document.activeElement !== document.body) return;
      if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus();
    },
    [opener],
  );
  return null;
}

export interface TriggerProps extends Pick<
  ButtonProps,
  'variant' | 'icon' | 'className' | 'disabled' | 'title'
> {
  label: string;
  /** The button's text. With an icon and no text, it is an icon button. */
  children?: ReactNode;
}

/** The button of the `MenuTrigger`, `DialogTrigger` or `Select` around it. */
export function TriggerButton(props: TriggerProps): ReactNode {
  const { label, icon, variant, className, disabled, title, children } = props;
  return (
    <AriaButton
      aria-label={label}
      isDisabled={disabled}
      className={className ?? ''}
      render={(attributes) =>
        icon && !children ? (
          <IconButton {...attributes} icon={icon} label={label} title={title ?? label} />
        ) : (
          <Button {...attributes} icon={icon} variant={variant} title={title}>
            <Truncated>{children ?? label}</Truncated>
            <ChevronDown size={12} />
          </Button>
        )
      }
    />
  );
}

export function PopoverButton({ content, ...trigger }: TriggerProps & { content: ReactNode }): ReactNode {
  return (
    <DialogTrigger>
      <TriggerButton {...trigger} />
      <Popover label={trigger.label}>{content}</Popover>
    </DialogTrigger>
  );
}
