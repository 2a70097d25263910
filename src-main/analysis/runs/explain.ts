import { whyNotEvaluated } from '../../../src-shared/diagnostic';
import type { RunChange, RunExplanation, RunStop } from '../../../src-shared/runs/explanation';
import type { RecordedResource, RecordedRun, RecordedStop } from '../../../src-shared/runs/record';
import type { Analysis } from '../analyse';
import { isIncomplete } from '../report';
import { withNeedyResources } from './accounts';
import { explainFailure, explainSkips, withoutCommand } from './failures';
import { located } from './locate';
import { signsOfOtherCode } from './other-code';
import { recurrencesIn } from './recurring';
import { diagnosticsOfStop, placesOfStop } from './stops';

/** A slow resource takes at least so many seconds, and so much of the time of all. */
const SLOW = { seconds: 1, share: 0.05 };

const explainStop = (stop: RecordedStop, analysis: Analysis): RunStop => ({
  ...placesOfStop(stop, analysis).at(-1),
  message: stop.message,
  diagnostics: diagnosticsOfStop(stop, analysis),
});

/** It names attributes and never their values, of which an old one may be a secret that the catalog no longer has. */
function changeOf(
  { ref, changes, isRefreshed, isPending }: RecordedResource,
  analysis: Analysis,
): RunChange[] {
  const outcome = changes.length > 0 ? 'changed' : isRefreshed ? 'refreshed' : isPending && 'pending';
  const attributes = [...new Set(changes.map(({ attribute }) => attribute))].filter(
    (name) => name !== 'returns',
  );
  return outcome ? [{ ...located(ref, analysis), outcome, attributes }] : [];
}

function slowIn(resources: readonly RecordedResource[], analysis: Analysis): RunExplanation['slow'] {
  const total = resources.reduce((sum, { seconds = 0 }) => sum + seconds, 0);
  const least = Math.max(SLOW.seconds, total * SLOW.share);
  return resources
    .flatMap(({ ref, seconds = 0 }) => (seconds >= least ? { ...located(ref, analysis), seconds } : []))
    .sort((a, b) => b.seconds - a.seconds);
}

function caveatOf(analysis: Analysis, stops: readonly RunStop[]): string | undefined {
  const stop = whyNotEvaluated(analysis.diagnostics);
  if (stop) return `Catwalk could not evaluate all of this node: ${stop.message}`;
  if (!analysis.compiles && !stops.some(({ diagnostics }) => diagnostics.length > 0))
    return 'This node does not compile in the open revision, so its catalog is partial.';
  return isIncomplete(analysis) ? 'Some of this catalog cannot be known offline.' : undefined;
}

/** Tells `run` in full. `runs` are all of the node's, oldest first. */
export function explainRuns(
  run: RecordedRun,
  runs: readonly RecordedRun[],
  analysis: Analysis,
  showSensitive: boolean,
): RunExplanation {
  const { version, time, isFinished } = run;
  const resources = withNeedyResources(run, analysis);
  const strays = resources.length > run.resources.length ? [] : run.accountErrors;
  const unread = runs
    .flatMap((each) => each.unread)
    .map((each) =>
      each.message && !showSensitive ? { ...each, message: withoutCommand(each.message) } : each,
    );
  const stops = run.stops.map((stop) => explainStop(stop, analysis));
  return {
    node: analysis.compilation.node.name,
    runs: runs.length,
    position: runs.indexOf(run) + 1,
    time: time === undefined ? undefined : new Date(time).toISOString(),
    version,
    isFinished,
    otherCode: signsOfOtherCode(run, analysis),
    caveat: caveatOf(analysis, stops),
    stops,
    failures: resources.flatMap((each) =>
      each.failure ? explainFailure(each, analysis, showSensitive) : [],
    ),
    skipped: explainSkips(resources, analysis),
    changes: resources.flatMap((each) => changeOf(each, analysis)),
    slow: slowIn(resources, analysis),
    recurring: recurrencesIn(runs, analysis),
    notUnderstood: [...unread, ...strays.map(({ message }) => ({ input: run.input, message }))],
  };
}
