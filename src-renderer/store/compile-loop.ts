import type { NodeProblems } from '../../src-shared/api/codebase';
import type { Outcome } from '../../src-shared/failure';
import { api } from '../api';
import { useWorkbench, type WorkbenchState } from './state';

const { getState, setState } = useWorkbench;

let running: AbortController | undefined;
let editedMeanwhile = false;
let editsInTransit = 0;
/** The problems after the latest key, asked for before the pause that shows them. */
let ahead: { stop: AbortController; problems: Promise<Outcome<NodeProblems>> } | undefined;

/**
 * Keeps the node list and the chosen node's result up to date. An edit waits for the compile under way,
 * so that steady typing still gets answers; another node or revision cancels it.
 */
export function startCompileLoop(): void {
  api.on('inputs/changed', ({ cause }) => {
    if (cause !== 'buffer') dropAhead();
    else if (editsInTransit === 0) compileAhead();
  });
  api.on('inputs/settled', noteNewInputs);
  useWorkbench.subscribe((state, before) => {
    if (targetOf(state) !== targetOf(before)) {
      dropAhead();
      void refresh();
    } else if (state.inputsVersion !== before.inputsVersion && running) editedMeanwhile = true;
    else if (state.inputsVersion !== before.inputsVersion) void refresh();
  });
}

export const noteNewInputs = (): void =>
  setState(({ inputsVersion }) => ({ inputsVersion: inputsVersion + 1 }));

const targetOf = ({ codebase, rev, node }: WorkbenchState): string =>
  JSON.stringify([codebase?.root, rev, node]);

/** The service takes requests in order, so the compile need not wait for it to announce the edit. */
export function compileAfter<Result>(edit: Promise<Result>): Promise<Result> {
  editsInTransit++;
  compileAhead();
  return edit.finally(() => editsInTransit--);
}

/** Any key may be the last, and its compile can run during the pause. The next key cancels it. */
function compileAhead(): void {
  dropAhead();
  const { node, rev, compilation } = getState();
  if (node === undefined || !compilation) return;
  const stop = new AbortController();
  ahead = { stop, problems: api.request('node/problems', { node, rev }, { signal: stop.signal }) };
}

function dropAhead(): void {
  ahead?.stop.abort();
  ahead = undefined;
}

/** Undefined while there is no result to show them in. */
async function findProblems(signal: AbortSignal): Promise<Outcome<NodeProblems> | undefined> {
  const { node, rev, compilation } = getState();
  if (node === undefined || !compilation) return undefined;
  if (!ahead) return api.request('node/problems', { node, rev }, { signal });
  const { stop, problems } = ahead;
  ahead = undefined;
  signal.addEventListener('abort', () => stop.abort());
  return problems;
}

async function refresh(): Promise<void> {
  running?.abort();
  running = undefined;
  editedMeanwhile = false;
  if (!getState().codebase) return;
  const { signal } = (running = new AbortController());
  setState({ compiling: true });
  // Problems come first, and the rest would take a core from them.
  const early = await findProblems(signal);
  if (signal.aborted) return;
  if (early?.ok) showProblems(early.value);
  await Promise.all([compileNode(early, signal), listNodes(signal), readSettings(signal)]);
  if (signal.aborted) return;
  running = undefined;
  if (editedMeanwhile) void refresh();
  else setState({ compiling: false });
}

async function listNodes(signal: AbortSignal): Promise<void> {
  const outcome = await api.request('codebase/nodes', { rev: getState().rev }, { signal });
  if (signal.aborted) return;
  if (!outcome.ok) return setState({ nodes: [], compilation: undefined, compileFailure: outcome.failure });
  const { nodes, puppet } = outcome.value;
  const before = getState();
  setState({
    puppet,
    nodes: before.nodes?.join() === nodes.join() ? before.nodes : nodes,
    node: before.node ?? nodes[0],
  });
}

async function readSettings(signal: AbortSignal): Promise<void> {
  const outcome = await api.request('settings/read', {}, { signal });
  if (outcome.ok && !signal.aborted) setState({ settings: outcome.value });
}

function showProblems({ diagnostics }: NodeProblems): void {
  const { compilation } = getState();
  if (compilation) setState({ compilation: { ...compilation, diagnostics } });
}

/** Time enough for an overview of stored results. */
const OVERVIEW_WAIT_MS = 2000;

const awaitsOverview = ({ view, wasSurveyed, compilation }: WorkbenchState): boolean =>
  view === 'overview' && !wasSurveyed && !compilation;

/** The first compile of a node that is not on screen would take a core from the overview that is. */
function afterOverview(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, OVERVIEW_WAIT_MS);
    const unsubscribe = useWorkbench.subscribe((state) => awaitsOverview(state) || end());
    function end(): void {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
}

async function compileNode(early: Outcome<NodeProblems> | undefined, signal: AbortSignal): Promise<void> {
  const { node, rev } = getState();
  if (node === undefined) return;
  // The catalog and the graph are large, and would be out of date on arrival.
  if (early?.ok && editedMeanwhile) return;
  if (awaitsOverview(getState())) await afterOverview();
  if (signal.aborted) return;
  const outcome = early?.ok === false ? early : await api.request('node/outline', { node, rev }, { signal });
  if (signal.aborted) return;
  setState(({ compileVersion }) => ({
    compilation: outcome.ok ? outcome.value : undefined,
    compileFailure: outcome.ok ? undefined : outcome.failure,
    compileVersion: compileVersion + 1,
  }));
}
