import { create } from 'zustand';
import { DISCONNECTED } from '../../src-shared/failure';
import { api, useConnection } from '../api';
import { DraftOutbox, sendChange, type DraftChange, type OutboxLinks } from '../api/draft-outbox';
import { compileAfter } from './compile-loop';

/** The edits that no service has stored, and why. */
export const useUnsentDrafts = create<{ changes: DraftChange[]; reason?: string }>(() => ({ changes: [] }));

/** A browser may be set to refuse its storage. Unsent text then lives only as long as the page. */
function browserShelf(): OutboxLinks['shelf'] {
  try {
    return localStorage;
  } catch {
    return { length: 0, key: () => null, getItem: () => null, setItem() {}, removeItem() {} };
  }
}

export const outbox = new DraftOutbox({
  send: async (change) =>
    useConnection.getState().connected
      ? compileAfter(sendChange(api, change))
      : { ok: false, failure: DISCONNECTED },
  shelf: browserShelf(),
  onStranded: (changes, failure) =>
    useUnsentDrafts.setState(({ reason }) => ({ changes, reason: failure?.message ?? reason })),
});

export function guardUnsentDrafts(): void {
  window.addEventListener('beforeunload', (leaving) => outbox.holdsText && leaving.preventDefault());
  window.addEventListener('storage', ({ key, newValue }) => {
    if (key !== null && newValue === null) outbox.noteTaken(key);
    else if (api.root && useConnection.getState().connected) void outbox.deliver(api.root);
  });
}
