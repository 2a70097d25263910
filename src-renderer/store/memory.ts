import { useCallback, useState } from 'react';
import { WINDOW_MEMORY_KEY } from '../../src-shared/window-memory';
import { api } from '../api';

type Scope = 'user' | 'codebase';

const memories: Record<Scope, Record<string, unknown>> = { user: {}, codebase: {} };
const unwritten = new Set<Scope>();

/** The service keeps this, because a browser's own storage is lost whenever the door's port changes. */
export async function loadMemory(scope: Scope): Promise<void> {
  const outcome = await api.request('state/read', { scope, key: WINDOW_MEMORY_KEY });
  const stored = outcome.ok && typeof outcome.value === 'object' ? outcome.value : null;
  memories[scope] = { ...stored };
}

/** What was remembered under `key`, for the user or for the open codebase. */
export function recall<Value>(scope: Scope, key: string, fallback: Value): Value {
  return (memories[scope][key] as Value | undefined) ?? fallback;
}

/** Keeps a JSON value until the next time that Catwalk, or this codebase, is opened. */
export function remember(scope: Scope, key: string, value: unknown): void {
  if (memories[scope][key] === value) return;
  memories[scope][key] = value;
  if (unwritten.size === 0) queueMicrotask(writeMemory);
  unwritten.add(scope);
}

function writeMemory(): void {
  for (const scope of unwritten)
    void api.request('state/write', { scope, key: WINDOW_MEMORY_KEY, value: memories[scope] });
  unwritten.clear();
}

/** `useState` that is restored on reopening. */
export function useRemembered<Value>(
  scope: Scope,
  key: string,
  initial: Value,
): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => recall(scope, key, initial));
  const update = useCallback(
    (next: Value) => {
      remember(scope, key, next);
      setValue(next);
    },
    [scope, key],
  );
  return [value, update];
}
