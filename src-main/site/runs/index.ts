/** Reads what an agent wrote about its runs: logs, and reports in YAML or JSON. */
import { FailureError } from '../../../src-shared/failure';
import type { RecordedRun } from '../../../src-shared/runs/record';
import { runsInLog } from './log';
import { runsInReports } from './report';

export { hasFailed, isTelling } from './recorder';

/** Fails with `bad-run`. */
export function readRuns(input: string, text: string): RecordedRun[] {
  if (text.trim() === '') throw new FailureError('bad-run', `There is nothing in ${input}.`);
  return runsInReports(input, text) ?? runsInLog(input, text);
}
