/** Runs the nodes again and again, as their agents would, until what they export and ask of each other stands still. */
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { serialize } from 'node:v8';
import { groupBy } from '../../../src-shared/collections';
import type { NodeOrigin } from '../../../src-shared/discovery';
import type { ExportedResource } from '../../compiler/settings';
import { eachNode, type Fleet } from '../fleet/each-node';
import type { FleetData, PackedNodes } from '../snapshot';
import type { NodeRun } from './tasks';

export interface Gathered {
  readonly fleet: FleetData;
  /** The nodes that ran an exported collector or a query. */
  readonly dependents: ReadonlySet<string>;
  /** Those of the nodes that stand for machines. */
  readonly runs: ReadonlyMap<string, NodeRun>;
}

type Runs = Gathered['runs'];

/** Each round follows one more step of "has something because of what it collected, or was told". */
const MAX_ROUNDS = 8;

/** Made up to stand for some number of real machines. */
const SAMPLES: readonly NodeOrigin[] = ['pattern', 'role'];
/** No machine at all: `node default`, or a class or manifest compiled alone. */
const STAND_INS: readonly NodeOrigin[] = ['default', 'class', 'manifest'];

const STOPPED: NodeRun = { exports: null, incomplete: true, collects: [], asked: [], hasRealFacts: false };

const exportsIn = (runs: Runs): ExportedResource[] =>
  [...runs.values()].flatMap(({ exports, lastExports }) => exports ?? lastExports ?? []);

function packed(runs: Runs): PackedNodes {
  const serialized = serialize([...runs.values()].flatMap(({ stored }) => stored ?? []));
  const bytes = new SharedArrayBuffer(serialized.length);
  serialized.copy(new Uint8Array(bytes));
  return { id: createHash('sha256').update(serialized).digest('hex'), bytes };
}

/** Storing a node costs time, and waits for a first query unless one is `expected`. */
export async function runUntilSettled(
  work: Omit<Fleet, 'nodes'>,
  expectsQueries: boolean,
): Promise<Gathered> {
  const { codebase, snapshot, signal } = work;
  const { nodes: known, isPartial } = await codebase.run('settings/exportingNodes', snapshot, { signal });
  const namesOf = (origins: readonly NodeOrigin[]): Set<string> =>
    new Set(known.filter(({ origin }) => origins.includes(origin)).map(({ name }) => name));
  const [samples, standIns] = [namesOf(SAMPLES), namesOf(STAND_INS)];
  // One role on several platforms has one host name, and would export the same titles from each.
  const byHost = groupBy([...namesOf(['role'])], (name) => name.replace(/\..*/, ''));
  for (const [, ...variants] of byHost.values()) for (const name of variants) standIns.add(name);
  if (standIns.size === known.length) return { fleet: {}, dependents: new Set(), runs: new Map() };

  const names = known.map(({ name }) => name);
  const all = new Map<string, NodeRun>();
  const machines = (): Runs => new Map([...all].filter(([node]) => !standIns.has(node)));
  let [due, storesNodes] = [names, expectsQueries];
  let fleet: FleetData = { exports: [] };
  for (let round = 0; round < MAX_ROUNDS && due.length > 0; round++) {
    const turn = {
      ...work,
      nodes: due,
      snapshot: { ...snapshot, fleet: { ...fleet, round: { storesNodes } } },
    };
    for await (const { node, outcome } of eachNode(turn, 'exports/nodeRun'))
      all.set(node, outcome.ok ? outcome.value : STOPPED);
    const before = fleet.exports ?? [];
    const isAsked = [...all.values()].some(({ asked }) => asked.length > 0);
    fleet = { exports: exportsIn(machines()), ...(storesNodes && isAsked && { nodes: packed(machines()) }) };
    const outdated = new Set([
      ...collectingOtherwise(before, fleet.exports ?? [], all),
      ...(fleet.nodes ? await answeredOtherwise(fleet.nodes, all, work) : isAsked ? names : []),
    ]);
    due = names.filter((node) => outdated.has(node));
    storesNodes ||= isAsked;
  }

  const having = (test: (run: NodeRun, node: string) => boolean, runs: Runs = all): string[] =>
    [...runs].flatMap(([node, run]) => (test(run, node) ? node : []));
  const dependents = new Set(having(({ collects, asked }) => collects.length + asked.length > 0));
  const facts = having(({ hasRealFacts }) => !hasRealFacts, machines());
  const unknownNames = isPartial ? names : [...samples];
  const isUnsure = ({ exports, lastExports, incomplete, asked }: NodeRun, node: string): boolean =>
    (!exports && !lastExports) ||
    incomplete ||
    (due.length > 0 && dependents.has(node)) ||
    (asked.length > 0 && facts.length + unknownNames.length > 0);
  const exportsMissingFrom = having(
    (run, node) =>
      isUnsure(run, node) || (!!run.exports?.length && (samples.has(node) || standIns.has(node))),
  );
  if (isPartial) exportsMissingFrom.push('the nodes outside the snapshot');
  const doubts = { names: unknownNames, facts, catalogs: having(isUnsure, machines()) };
  return {
    fleet: { ...fleet, exportsMissingFrom, ...(fleet.nodes && { doubts }) },
    dependents,
    runs: machines(),
  };
}

/** The nodes that would collect something else from `after` than they did from `before`. */
function collectingOtherwise(
  before: readonly ExportedResource[],
  after: readonly ExportedResource[],
  runs: Runs,
): string[] {
  return [...runs].flatMap(([node, { collects }]) => {
    const isSeen = (each: ExportedResource): boolean => each.node !== node && collects.includes(each.type);
    return collects.length === 0 || isDeepStrictEqual(before.filter(isSeen), after.filter(isSeen))
      ? []
      : node;
  });
}

/** The nodes that would now get another answer to some query. */
async function answeredOtherwise(
  nodes: PackedNodes,
  runs: Runs,
  { codebase, signal }: Omit<Fleet, 'nodes'>,
): Promise<string[]> {
  const answered = [...runs.values()]
    .flatMap(({ asked }) => asked)
    .filter(({ digest }) => digest !== undefined);
  const questions = new Map(answered.map(({ question }) => [JSON.stringify(question), question]));
  const digests = new Map<string, string | undefined>();
  const results = codebase.each(questions, async ([key, question]) => {
    const digest = await codebase.run(
      'exports/answerDigest',
      { nodes, question },
      { signal, background: true },
    );
    return [key, digest] as const;
  });
  for await (const [key, digest] of results) digests.set(key, digest);
  const isOutdated = ({ question, digest }: NodeRun['asked'][number]): boolean =>
    digest === undefined || digest !== digests.get(JSON.stringify(question));
  return [...runs].flatMap(([node, { asked }]) => (asked.some(isOutdated) ? node : []));
}

/** A node that fails on one side has not left PuppetDB, which keeps its last catalog: that of the other side. */
export function withCatalogsKept(own: Gathered, other: Gathered): FleetData {
  const kept = [...own.runs].flatMap(([node, run]): [string, NodeRun][] => {
    const last = other.runs.get(node);
    if (run.exports || !last?.exports) return [];
    const stored = last.stored
      ? { ...(run.stored ?? last.stored), resources: last.stored.resources }
      : run.stored;
    return [[node, { ...run, exports: last.exports, stored }]];
  });
  if (kept.length === 0) return own.fleet;
  const runs = new Map([...own.runs, ...kept]);
  return { ...own.fleet, exports: exportsIn(runs), ...(own.fleet.nodes && { nodes: packed(runs) }) };
}
