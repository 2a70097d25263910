import type { Graph } from '../../src-shared/graph/graph';
import { NO_FILTERS, type Mark, type ViewOptions } from '../../src-shared/graph/options';
import type { SceneEdge } from '../../src-shared/graph/scene';
import type { Ref } from '../../src-shared/diagnostic';
import type { Highlight } from '../store';
import { withScope } from './view-changes';

/** The view that brings out what another panel asks for. */
export function viewForHighlight(highlight: Highlight, graph: Graph, base: ViewOptions): ViewOptions {
  const options = { ...base, filters: NO_FILTERS };
  if ('marks' in highlight) {
    const { marks } = highlight;
    return {
      ...withScope(options, { kind: 'only', refs: marks.map(([ref]) => ref), question: highlight.label }),
      marks,
    };
  }
  if ('origin' in highlight) {
    const originMark = highlight.kind === 'skipped' ? 'failed' : 'changed';
    const marks = [
      ...highlight.resources.map((ref): [Ref, Mark] => [ref, highlight.kind]),
      ...highlight.origin.map((ref): [Ref, Mark] => [ref, originMark]),
    ];
    return {
      ...withScope(options, { kind: 'only', refs: marks.map(([ref]) => ref), question: highlight.label }),
      marks,
    };
  }
  const refs = [...new Set(highlight.steps.flatMap(({ from, to }) => [from, to]))];
  const index = graph.cycles.findIndex(
    ({ steps }) => steps.length === highlight.steps.length && steps.every(({ from }) => refs.includes(from)),
  );
  const isCycle = highlight.kind === 'cycle';
  if (isCycle && index < 0) return withScope(options, { kind: 'everything' });
  return withScope(
    { ...options, showImplied: !isCycle },
    isCycle ? { kind: 'cycle', index } : { kind: 'only', refs, question: highlight.label },
  );
}

/** Tells the edge of the step that the user is on, if there is one. */
export function activeEdgeTest(highlight: Highlight | undefined): ((edge: SceneEdge) => boolean) | undefined {
  if (!highlight || !('steps' in highlight) || highlight.activeStep === undefined) return undefined;
  const step = highlight.steps[highlight.activeStep];
  return ({ members }) => members.some(({ from, to }) => from === step?.from && to === step.to);
}
