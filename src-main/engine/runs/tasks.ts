import type { RunInput } from '../../../src-shared/api/runs';
import { FailureError } from '../../../src-shared/failure';
import type { RunExplanation } from '../../../src-shared/runs/explanation';
import type { RecordedRun } from '../../../src-shared/runs/record';
import { explainRuns, fitOf } from '../../analysis/runs';
import { hasFailed, isTelling, readRuns } from '../../site/runs';
import { savedText } from '../../source';
import { announceWork } from '../../values';
import { compileTarget } from '../compile/compile-target';
import { siteOf } from '../site/site-of';
import type { Snapshot, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

const MEGABYTE = 2 ** 20;
const MOST_MEGABYTES = 32;

function runsIn(input: RunInput): RecordedRun[] {
  const saved = 'text' in input ? input.text : Buffer.from(input.base64, 'base64');
  if (saved.length > MOST_MEGABYTES * MEGABYTE)
    throw new FailureError(
      'bad-run',
      `${input.name} is over ${MOST_MEGABYTES} MB. Cut it to the runs that matter.`,
    );
  announceWork((4 * saved.length) / MEGABYTE);
  const runs = readRuns(input.name, typeof saved === 'string' ? saved : savedText(saved));
  const last = runs.findLast(isTelling);
  if (!last)
    throw new FailureError(
      'bad-run',
      `Nothing in ${input.name} was understood. Catwalk reads an agent's log, its last_run_report.yaml, and errors that name a resource or a line of code.`,
    );
  last.unread = runs.flatMap((run) => (run === last || !isTelling(run) ? run.unread : []));
  return runs.filter(isTelling);
}

/** Its result is not masked, and is only for the tasks below. */
export const read = ({ inputs }: { inputs: RunInput[] }): RecordedRun[] => inputs.flatMap(runsIn);

/** The latest run of one node, or those of all nodes that failed. Not masked either. */
export function fromSite(
  input: Snapshot & { only?: string | undefined },
  context: TaskContext,
): RecordedRun[] {
  const site = siteOf(input, context);
  const { only } = input;
  const reporting = (site?.nodes ?? []).filter(
    ({ name, parts }) => parts.includes('report') && name === (only ?? name),
  );
  if (!site || reporting.length === 0)
    throw new FailureError(
      'no-report',
      site
        ? `The site's snapshot has no report${only === undefined ? '' : ` of ${only}`}.`
        : "No site has been imported. Give a log or a report, or take a snapshot with 'catwalk import'.",
    );
  return reporting
    .flatMap(({ name }) => readRuns(`the report of ${name}`, site.text(name, 'report') ?? ''))
    .filter((run) => only !== undefined || hasFailed(run));
}

type AboutRuns = Target & { runs: RecordedRun[] };

export const nodeFit = async (input: AboutRuns, context: TaskContext): Promise<number> =>
  fitOf(input.runs, (await compileTarget(input, context, { keep: false })).analysis);

export async function explain(input: AboutRuns, context: TaskContext): Promise<RunExplanation> {
  const { runs, showSensitive } = input;
  const run = runs.findLast(hasFailed) ?? runs.at(-1);
  if (!run) throw new Error('There is no run to explain.');
  return explainRuns(run, runs, (await compileTarget(input, context)).analysis, showSensitive);
}
