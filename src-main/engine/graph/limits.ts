/** Laying out and painting thousands of boxes may rightly take longer than any compile. */
export const DRAWING_TIME_LIMIT_MS = 180_000;
