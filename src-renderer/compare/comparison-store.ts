import { create } from 'zustand';
import type { ComparisonProgress, ComparisonRequest } from '../../src-shared/api/diff';
import { basisOf } from '../../src-shared/basis';
import type { Comparison, NodeDiff } from '../../src-shared/diff/change';
import { NO_SET_UP } from '../../src-shared/diff/set-up';
import type { Failure } from '../../src-shared/failure';
import { api, call } from '../api';
import { recall, remember, showView, useWorkbench } from '../store';
import { toastError } from '../ui';

export interface ComparisonState {
  request?: ComparisonRequest;
  phase: 'idle' | 'running' | 'cancelled' | 'failed' | 'done';
  /** As far as it has got. */
  comparison?: Comparison;
  total: number;
  fromRev?: string;
  failure?: Failure;
  /** The `inputsVersion` that the comparison started from. */
  inputsVersion?: number;
  reviewed: ReadonlySet<string>;
}

const REMEMBERED_AS = 'compare.request';
/** Grouping and drawing for every node that arrives would keep the window busy. */
const REFRESH_MS = 200;
const IDLE: ComparisonState = { phase: 'idle', total: 0, reviewed: new Set() };

export const useComparison = create<ComparisonState>(() => IDLE);

let running: AbortController | undefined;

useWorkbench.subscribe(({ codebase }, before) => {
  if (codebase?.root === before.codebase?.root) return;
  running?.abort();
  useComparison.setState(IDLE, true);
});

/** Sets what is compared. The panel starts the work when it is in view. */
export function chooseComparison(request: ComparisonRequest | undefined): void {
  running?.abort();
  const isWorthKeeping =
    request &&
    [request.from, request.to].every(({ catalog, edits }) => !(catalog && 'text' in catalog) && !edits);
  remember('codebase', REMEMBERED_AS, isWorthKeeping ? request : null);
  useComparison.setState({ ...IDLE, request, reviewed: useComparison.getState().reviewed }, true);
}

/** For other panels: switches to the Compare view and shows this comparison. */
export function showComparison(request: ComparisonRequest): void {
  chooseComparison(request);
  showView('compare');
}

export function restoreComparison(): void {
  const request = recall<ComparisonRequest | undefined>('codebase', REMEMBERED_AS, undefined);
  if (request && !useComparison.getState().request) useComparison.setState({ request });
}

export async function runComparison({ fresh = false } = {}): Promise<void> {
  const { request } = useComparison.getState();
  if (!request) return;
  running?.abort();
  const { signal } = (running = new AbortController());
  const update = (change: Partial<ComparisonState>): void =>
    void (signal.aborted || useComparison.setState(change));
  const nodes: NodeDiff[] = [];
  let sides = { from: '', to: '' };
  const soFar = (): Comparison => ({
    ...sides,
    nodes: [...nodes],
    editedFiles: [],
    basis: basisOf([], []),
    setUp: NO_SET_UP,
  });
  const refresh = setInterval(() => nodes.length > 0 && update({ comparison: soFar() }), REFRESH_MS);

  async function loadMarks(): Promise<void> {
    const marks = await api.request('diff/reviewed', {});
    if (marks.ok) update({ reviewed: new Set(marks.value) });
  }

  function onProgress(progress: ComparisonProgress): void {
    if (progress.kind === 'node') nodes.push(progress.diff);
    else {
      sides = { from: progress.from, to: progress.to };
      update({ total: progress.total, fromRev: progress.fromRev, comparison: soFar() });
    }
  }

  update({ phase: 'running', failure: undefined, inputsVersion: useWorkbench.getState().inputsVersion });
  void loadMarks();
  const outcome = await api.request('diff/run', { ...request, fresh }, { signal, onProgress });
  clearInterval(refresh);
  // The run brings the marks of an earlier Catwalk up to date.
  await loadMarks();
  update(
    outcome.ok
      ? { phase: 'done', comparison: { ...soFar(), ...outcome.value } }
      : { phase: 'failed', failure: outcome.failure, comparison: undefined },
  );
}

export function cancelComparison(): void {
  running?.abort();
  useComparison.setState({ phase: 'cancelled' });
}

export function markReviewed(keys: string[], reviewed: boolean): void {
  const before = useComparison.getState().reviewed;
  const marked = new Set(keys);
  useComparison.setState({
    reviewed: new Set(reviewed ? [...before, ...marked] : [...before].filter((key) => !marked.has(key))),
  });
  call('diff/review', { keys, reviewed }).catch((error: unknown) => {
    useComparison.setState({ reviewed: before });
    toastError(error);
  });
}
