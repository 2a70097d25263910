/** Something that is expected to go wrong now and then, worded for the user. Plain data. */
export interface Failure {
  /** Kebab-case. `cancelled`, `disconnected` and `internal` (Catwalk's own fault) can come from any request. */
  code: string;
  message: string;
}

export type Outcome<T> = { ok: true; value: T } | { ok: false; failure: Failure };

/** Thrown inside the service; it leaves through each door as a `Failure`, never as a stack trace. */
export class FailureError extends Error implements Failure {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const CANCELLED: Failure = { code: 'cancelled', message: 'Cancelled.' };
export const DISCONNECTED: Failure = { code: 'disconnected', message: 'The connection to Catwalk was lost.' };

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function failureOf(error: unknown): Failure {
  if (error instanceof FailureError) return { code: error.code, message: error.message };
  if (error instanceof Error && error.name === 'AbortError') return CANCELLED;
  return { code: 'internal', message: `Catwalk met a fault of its own: ${messageOf(error)}` };
}

export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, failure: failureOf(error) };
  }
}

export function valueOf<T>(outcome: Outcome<T>): T {
  if (outcome.ok) return outcome.value;
  throw new FailureError(outcome.failure.code, outcome.failure.message);
}
