/** From logs and reports to an explanation for each node that they are of. */
import type { RunInput } from '../../../src-shared/api/runs';
import { groupBy } from '../../../src-shared/collections';
import type { Related } from '../../../src-shared/diagnostic';
import { FailureError, outcomeOf } from '../../../src-shared/failure';
import type { RunExplanation } from '../../../src-shared/runs/explanation';
import type { RecordedRun } from '../../../src-shared/runs/record';
import { listOf } from '../../../src-shared/wording';
import type { Codebase } from '../codebase';
import { eachNode, type Fleet } from '../fleet/each-node';

interface Question {
  inputs: RunInput[];
  node?: string | undefined;
  rev?: string | undefined;
}

/** Syslog gives a host's short name. */
function knownAs(name: string | undefined, nodes: readonly string[]): string | undefined {
  const wanted = name?.toLowerCase();
  const namesakes = nodes.filter((node) => node.split('.')[0] === wanted);
  return namesakes.length === 1 && !nodes.includes(wanted ?? '') ? namesakes[0] : wanted;
}

/** A run's log and its report may both be given. A version that is a time tells that they are one. */
function isSameRun(one: RecordedRun, other: RecordedRun): boolean {
  if (one.version === undefined || one.version !== other.version) return false;
  if (one.time !== undefined && other.time !== undefined) return one.time === other.time;
  return one.input !== other.input && /^\d{10}$/.test(one.version);
}

/** Oldest first, where all say when they were, and otherwise as given. */
function inOrder(runs: readonly RecordedRun[]): RecordedRun[] {
  const fullest = runs.toSorted((a, b) => Number(b.listsAll) - Number(a.listsAll));
  const distinct = runs.filter((run) => (fullest.find((other) => isSameRun(run, other)) ?? run) === run);
  return distinct.every(({ time }) => time)
    ? distinct.sort((a, b) => (a.time ?? 0) - (b.time ?? 0))
    : distinct;
}

function runsOfGiven(node: string, byNode: ReadonlyMap<string | undefined, RecordedRun[]>): RecordedRun[] {
  const named = [...byNode.keys()].filter((name) => name !== undefined);
  if (named.length < 2) return [...byNode.values()].flat();
  const own = byNode.get(node);
  if (own) return own;
  throw new FailureError('unknown-node', `No run is of ${node}. They are of ${listOf(named)}.`);
}

/** The known node whose catalog best bears the runs out. */
async function likeliest(
  name: string | undefined,
  runs: RecordedRun[],
  fleet: Fleet,
): Promise<Pick<RunExplanation, 'node' | 'choice'>> {
  const reason = name === undefined ? 'The input names no node' : `${name} is not a known node`;
  const [first, second] = fleet.nodes;
  if (first !== undefined && second === undefined)
    return { node: first, choice: `${reason}, and ${first} is the only one.` };
  const fits = new Map<string, number>();
  for await (const { node, outcome } of eachNode(fleet, 'runs/nodeFit', { runs }))
    if (outcome.ok && outcome.value > 0) fits.set(node, outcome.value);
  const best = Math.max(...fits.values());
  const [node, ...others] = [...fits.keys()].filter((each) => fits.get(each) === best);
  if (node === undefined)
    throw new FailureError(
      'unknown-node',
      `${reason}, and no known node has what it speaks of. Say which node it is.`,
    );
  const rest =
    others.length > 0 ? ` So ${others.length > 1 ? 'do those' : 'does that'} of ${listOf(others)}.` : '';
  return { node, choice: `${reason}. The catalog of ${node} fits it best.${rest}` };
}

/** `config_version` mostly prints the id of the commit that was deployed. */
async function signOfCommit(
  version: string | undefined,
  codebase: Codebase,
  rev: string | undefined,
): Promise<Related[]> {
  const id = version?.match(/\b[\da-f]{7,64}\b/g)?.findLast((word) => !/^\d{10}$|^\d{14}$/.test(word));
  const repository = id === undefined ? undefined : await codebase.repository().catch(() => undefined);
  if (id === undefined || !repository) return [];
  const [then, now] = await Promise.all(
    [id, rev ?? 'HEAD'].map(async (name) => (await repository.resolve(name).catch(() => undefined))?.commit),
  );
  if (then === undefined)
    return /[a-f]/.test(id)
      ? [{ message: `Its version names ${id}, which is no commit of this repository` }]
      : [];
  return then === now
    ? []
    : [{ message: `It was of the commit ${then.slice(0, 7)}, and ${now?.slice(0, 7)} is open` }];
}

export async function explainRuns(
  codebase: Codebase,
  { inputs, node: given, rev }: Question,
  signal: AbortSignal,
): Promise<RunExplanation[]> {
  const snapshot = await codebase.snapshot(rev);
  const all = await (inputs.length > 0
    ? codebase.run('runs/read', { inputs }, { signal })
    : codebase.run('runs/fromSite', { ...snapshot, only: given }, { signal }));
  const { nodes } = await codebase.nodes(snapshot, { signal });
  const named = [...new Set(all.flatMap(({ node }) => knownAs(node, nodes) ?? []))];
  const byNode = groupBy(
    all,
    ({ node }) => knownAs(node, nodes) ?? (named.length === 1 ? named[0] : undefined),
  );

  async function explain([name, found]: readonly [
    string | undefined,
    RecordedRun[],
  ]): Promise<RunExplanation> {
    const runs = inOrder(found);
    const on = (node: string): Promise<RunExplanation> =>
      codebase.run('runs/explain', { ...snapshot, node, runs }, { signal });
    const own = name === undefined ? undefined : await outcomeOf(() => on(name));
    if (own?.ok) return own.value;
    if (own && (given !== undefined || own.failure.code !== 'unknown-node'))
      throw new FailureError(own.failure.code, own.failure.message);
    const chosen = await likeliest(name, runs, { codebase, snapshot, nodes, signal });
    return { ...(await on(chosen.node)), ...chosen };
  }

  const explanations: RunExplanation[] = [];
  const groups = given === undefined ? [...byNode] : [[given, runsOfGiven(given, byNode)] as const];
  for await (const each of codebase.each<readonly [string | undefined, RecordedRun[]], RunExplanation>(
    groups,
    explain,
  ))
    explanations.push({
      ...each,
      otherCode: [...(await signOfCommit(each.version, codebase, rev)), ...each.otherCode],
    });
  const isFailed = ({ stops, failures }: RunExplanation): number => Math.sign(stops.length + failures.length);
  return explanations.sort((a, b) => isFailed(b) - isFailed(a));
}
