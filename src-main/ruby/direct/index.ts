/**
 * Runs everyday Ruby on Catwalk's own values, with no interpreter. It never reports an error or guesses:
 * whatever it is not sure of is declined, and CRuby then runs the code from its start.
 */
export { attempt } from './attempt';
export { Copies, holdsRubyObject } from './copies';
export { callLegacyFunction, type LegacyFile, readLegacyFile } from './legacy-functions';
export { type ModernFile, readModernFile } from './modern-functions';
export { decline } from './objects';
export { type DirectHost, Run } from './run';
export { type DirectTemplate, readTemplate } from './templates';
