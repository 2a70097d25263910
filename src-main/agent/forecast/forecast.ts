/** Everything that the catalog shows will go wrong on the machine, beyond what the agent checks before it starts. */
import type { Compilation } from '../../compiler/model';
import type { OrderGraph } from '../graph/graph';
import { unrunnableCommands } from './commands';
import { deferredFailures } from './deferred';
import { badPatterns, editsIn, fights } from './edits';
import { tooEarlyIn } from './first-run';
import { badParents } from './folders';
import { assembliesOf, fragmentFailures, strayFragments } from './fragments';
import { refusedModes } from './modes';
import { Outlook } from './outlook';
import type { Prediction } from './prediction';
import {
  foreignProviders,
  linksToNothing,
  missingSchedules,
  sharedNumbers,
  windowsFailures,
} from './resources';
import { missingFileSources } from './sources';
import { wrappersAsText } from './wrappers';

export function forecast(compilation: Compilation, graph: OrderGraph): Prediction[] {
  const outlook = new Outlook(compilation, graph);
  const assemblies = assembliesOf(outlook);
  const byValues = [
    ...deferredFailures(outlook),
    ...missingFileSources(outlook),
    ...fragmentFailures(assemblies, outlook),
    ...windowsFailures(outlook),
    ...foreignProviders(outlook),
    ...unrunnableCommands(outlook),
    ...badPatterns(outlook),
    ...linksToNothing(outlook),
    ...refusedModes(outlook),
    ...sharedNumbers(outlook),
    ...wrappersAsText(outlook),
  ];
  // The rest go by what the catalog lacks, which code that was skipped may have declared.
  if (compilation.skippedCode) return byValues;
  const edits = editsIn(outlook);
  return [
    ...missingSchedules(outlook),
    ...byValues,
    ...badParents(outlook),
    ...strayFragments(assemblies),
    ...fights(edits, assemblies, outlook),
    ...tooEarlyIn(edits, outlook),
  ];
}
