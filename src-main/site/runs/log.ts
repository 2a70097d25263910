/** Cuts a log into runs. Syslog may interleave those of several hosts. */
import { groupBy } from '../../../src-shared/collections';
import type { RecordedRun } from '../../../src-shared/runs/record';
import { entriesIn, type Entry } from './entries';
import { newsOf, stopOf } from './phrases';
import { isTelling, Recorder } from './recorder';

function startsAnother(entry: Entry, previous: Entry | undefined, { run, hasEnded }: Recorder): boolean {
  if (!isTelling(run)) return false;
  if (entry.process && previous?.process && entry.process !== previous.process) return true;
  if (entry.source !== undefined) return hasEnded;
  const moment = newsOf(entry.message)?.moment;
  // After a failed compile, the agent goes on with the catalog that it has kept.
  if (moment === 'start')
    return hasEnded || run.resources.length > 0 || !entry.message.startsWith('Applying');
  const stop = moment ? undefined : stopOf(entry);
  if (stop?.node && run.node && stop.node !== run.node) return true;
  return hasEnded && (moment === 'finish' || stop !== undefined);
}

export function runsInLog(input: string, log: string): RecordedRun[] {
  const entries = entriesIn(log);
  const firstHost = entries.find(({ host }) => host)?.host;
  return [...groupBy(entries, ({ host }) => host ?? firstHost)].flatMap(([host, ofHost]) => {
    let current = new Recorder(input);
    const recorders = [current];
    for (const [index, entry] of ofHost.entries()) {
      if (startsAnother(entry, ofHost[index - 1], current)) recorders.push((current = new Recorder(input)));
      current.take(entry);
    }
    const runs = recorders.map((recorder) => recorder.finish());
    const names = new Set(runs.flatMap(({ node }) => node ?? []));
    const usual = names.size === 1 ? [...names][0] : host;
    return runs.map((run) => ({ ...run, node: run.node ?? usual }));
  });
}
