/**
 * Runs everyday Ruby on Catwalk's own values, with no interpreter. It never raises an error or guesses:
 * whatever it is not sure of is declined, and CRuby then runs the code from its start.
 */
export { attempt, type Outcome } from './attempt';
export { callLegacyFunction, type LegacyFile, readLegacyFile } from './legacy-functions';
export { type ModernFile, readModernFile } from './modern-functions';
export type { DirectHost, Run } from './run';
export { type DirectTemplate, readTemplate } from './templates';
