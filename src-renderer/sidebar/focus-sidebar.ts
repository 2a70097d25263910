import { flushSync } from 'react-dom';
import { showSidebar, type SidebarTab } from '../store';

export const SIDEBAR_CONTENT_ID = 'sidebar-content';

export function focusSidebar(tab: SidebarTab): void {
  flushSync(() => showSidebar(tab));
  const target = document
    .getElementById(SIDEBAR_CONTENT_ID)
    ?.querySelector<HTMLElement>('input, :is([role=treegrid], [role=row])[tabindex="0"]');
  target?.focus();
  if (target instanceof HTMLInputElement) target.select();
}
