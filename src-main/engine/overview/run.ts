import type { NodesProgress, Survey } from '../../../src-shared/api/overview';
import type { KnownNode } from '../../../src-shared/discovery';
import type { Codebase } from '../codebase';
import { SurveyBuilder } from './survey-builder';
import { eachNode } from '../fleet/each-node';

export async function surveyOf(
  codebase: Codebase,
  { nodes: named, rev }: { nodes?: string[] | undefined; rev?: string | undefined },
  signal: AbortSignal,
  progress: (survey: Survey) => void,
): Promise<Survey> {
  const plain = await codebase.plainSnapshot(rev);
  const [all, gaps] = await Promise.all([
    codebase.run('settings/knownNodes', plain, { signal }),
    named
      ? codebase.run('fleet/gapsAround', { ...plain, nodes: named }, { signal })
      : codebase.run('fleet/fleetGaps', plain, { signal }),
  ]);
  const byName = new Map(all.map((node) => [node.name, node]));
  const known =
    named?.map((name): KnownNode => byName.get(name) ?? { name, origin: 'definition', place: {} }) ?? all;
  const nodes = known.map(({ name }) => name);
  const builder = new SurveyBuilder(known, gaps);
  // The whole survey is sent each time, so a larger one goes less often.
  const interval = 150 + known.length;
  let [index, sentAt] = [0, 0];
  function report(collecting?: NodesProgress): void {
    if (signal.aborted || Date.now() - sentAt < interval) return;
    sentAt = Date.now();
    progress({ ...builder.survey, collecting });
  }
  progress(builder.survey);
  const snapshot = await codebase.snapshot(rev);
  for await (const { outcome } of eachNode(
    { codebase, snapshot, signal, nodes, onGather: report },
    'overview/nodeFindings',
  )) {
    if (outcome.ok) builder.add(index++, outcome.value);
    else builder.fail(index++, outcome.failure);
    report();
  }
  return builder.survey;
}
