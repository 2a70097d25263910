/** Far above what real code needs, and low enough that runaway code ends quickly. */
export const LIMITS = {
  /** Functions, lambdas, templates and classes, one inside another. */
  callDepth: 1000,
  resources: 250_000,
  /** Rounds of collecting and evaluating defines. Puppet stops at the same number. */
  rounds: 1000,
  errors: 200,
  /** Values kept for one mention of a variable, for the editor. */
  tracedReads: 50,
} as const;
