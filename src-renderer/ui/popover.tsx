import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';
import styles from './menu.module.css';

/** An element to hang below, or the point of a right click. */
export type Anchor = HTMLElement | { x: number; y: number };

interface PopoverProps {
  anchor: Anchor;
  onClose: () => void;
  children: ReactNode;
}

const GAP = 4;

function position(popover: HTMLElement, anchor: Anchor): void {
  const around =
    anchor instanceof HTMLElement ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y);
  const { width, height } = popover.getBoundingClientRect();
  const fitsBelow = around.bottom + height + 2 * GAP <= innerHeight;
  popover.style.left = `${Math.max(GAP, Math.min(around.left, innerWidth - width - 2 * GAP))}px`;
  popover.style.top = `${fitsBelow ? around.bottom + GAP : Math.max(GAP, around.top - height - GAP)}px`;
}

/** Floats above everything, dialogs too. Escape, or a click or the focus going elsewhere, closes it. */
export function Popover({ anchor, onClose, children }: PopoverProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const popover = element.current;
    if (!popover) return undefined;
    const focused = document.activeElement;
    popover.showPopover();
    position(popover, anchor);
    popover.querySelector<HTMLElement>('input, button:enabled')?.focus();
    return () => {
      if (focused instanceof HTMLElement && popover.contains(document.activeElement)) focused.focus();
    };
  }, [anchor]);

  const closeIfOutside = useEffectEvent(({ target }: Event) => {
    if (!(target instanceof Node) || element.current?.contains(target)) return;
    if (!(anchor instanceof HTMLElement && anchor.contains(target))) onClose();
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['pointerdown', 'focusin'])
      document.addEventListener(type, (event) => closeIfOutside(event), {
        capture: true,
        signal: listening.signal,
      });
    return () => listening.abort();
  }, []);

  return (
    <div
      ref={element}
      popover="manual"
      // Or a click inside would pass the focus to a dialog around it, which closes the popover.
      tabIndex={-1}
      className={styles.popover}
      onKeyDown={(event) => {
        if (event.key !== 'Escape') return;
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
    >
      {children}
    </div>
  );
}
