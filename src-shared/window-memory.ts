/** What the window remembers is stored under this key. A later format gets a new one, and this stays readable. */
export const WINDOW_MEMORY_KEY = 'window.v1';

/** The part of a codebase's memory that the service reads. */
export interface LastSeen {
  view?: unknown;
  node?: unknown;
}
