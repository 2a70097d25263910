import { create } from 'zustand';
import type { NodesProgress, Survey } from '../../src-shared/api/overview';
import type { Failure } from '../../src-shared/failure';
import { api } from '../api';
import { useWorkbench } from '../store';

interface SurveyState {
  survey?: Survey;
  /** Set while nodes are being compiled. */
  progress?: NodesProgress & { isCollecting?: boolean };
  failure?: Failure;
  /** The `inputsVersion` that the survey is of. */
  version?: number;
}

const NO_SURVEY: SurveyState = {
  survey: undefined,
  progress: undefined,
  failure: undefined,
  version: undefined,
};

export const useSurvey = create<SurveyState>(() => NO_SURVEY);

let running: AbortController | undefined;

const compiledIn = ({ nodes }: Survey): number => nodes.filter(({ state }) => state !== 'waiting').length;

export function cancelSurvey(): void {
  running?.abort();
  useSurvey.setState({ progress: undefined });
}

export async function startSurvey(): Promise<void> {
  running?.abort();
  const { signal } = (running = new AbortController());
  const { rev, inputsVersion } = useWorkbench.getState();
  const { survey: last } = useSurvey.getState();
  useSurvey.setState({
    version: inputsVersion,
    failure: undefined,
    progress: { done: 0, total: last?.nodes.length ?? 0 },
  });
  const startedAt = Date.now();
  function onProgress(survey: Survey): void {
    // A quick recompile replaces the last survey in one step, rather than emptying the page first.
    const shown = last && Date.now() - startedAt < 1500 ? last : survey;
    const progress = survey.collecting
      ? { ...survey.collecting, isCollecting: true }
      : { done: compiledIn(survey), total: survey.nodes.length };
    useSurvey.setState({ survey: shown, progress });
  }
  const outcome = await api.request('overview/survey', { rev }, { signal, onProgress });
  if (signal.aborted) return;
  useSurvey.setState({
    progress: undefined,
    ...(outcome.ok ? { survey: outcome.value } : { survey: undefined, failure: outcome.failure }),
  });
  useWorkbench.setState({ wasSurveyed: true });
}

/** Keeps the survey up to date while the overview is chosen. It does not wait for the panel's code to load. */
useWorkbench.subscribe((now, before) => {
  if (now.codebase?.root !== before.codebase?.root || now.rev !== before.rev) {
    running?.abort();
    useSurvey.setState(NO_SURVEY);
  }
  const { codebase, view, inputsVersion } = useWorkbench.getState();
  if (codebase && view === 'overview' && inputsVersion !== useSurvey.getState().version) void startSurvey();
});
