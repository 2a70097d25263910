/** A run of the agent on paper: its order, and how changes and failures spread. */
import { isError, type Ref } from '../../../src-shared/diagnostic';
import type { SimulatedStep, Simulation } from '../../../src-shared/explanation';
import type { Analysis } from '../analyse';
import { declaredAt } from '../explain/chain';
import { enclosing, type OrderNode, type Vertex } from '../../agent/graph';
import { runOrder } from '../../agent/run-order';
import { nodeNamed } from './find';

/** Naming a container means every resource inside it. */
export interface Scenario {
  readonly change: readonly Ref[];
  readonly fail: readonly Ref[];
}

/** A refresh or a failure on its way through the graph. */
interface Signal {
  readonly source: OrderNode;
  readonly through: readonly OrderNode[];
}

const passing = ({ source, through }: Signal, container: OrderNode): Signal => ({
  source,
  through: through.at(-1) === container ? through : [...through, container],
});

export function simulate(analysis: Analysis, scenario: Scenario): Simulation {
  const { unrelatedOrder } = analysis.compilation.dialect;
  const error = analysis.diagnostics.find(isError);
  if (error) return { refusal: `The agent would apply nothing. ${error.message}`, unrelatedOrder, steps: [] };

  const selector = (references: readonly Ref[]): ((node: OrderNode) => boolean) => {
    const named = new Set(references.map((reference) => nodeNamed(reference, analysis)));
    return (node) => named.size > 0 && [node, ...enclosing(node)].some((each) => named.has(each));
  };
  const run = new Run(selector(scenario.change), selector(scenario.fail));
  return {
    unrelatedOrder,
    steps: runOrder(analysis.graph, unrelatedOrder).flatMap((vertex) => run.visit(vertex) ?? []),
  };
}

class Run {
  private readonly refreshes = new Map<Vertex, Signal>();
  private readonly failures = new Map<Vertex, Signal>();

  constructor(
    private readonly changes: (node: OrderNode) => boolean,
    private readonly fails: (node: OrderNode) => boolean,
  ) {}

  visit(vertex: Vertex): SimulatedStep | undefined {
    const { node } = vertex;
    const failure = this.failures.get(vertex);
    const refresh = this.refreshes.get(vertex);
    if (node.isContainer) {
      if (failure) this.sendFailure(vertex, passing(failure, node));
      else if (refresh) this.sendRefresh(vertex, passing(refresh, node));
      return undefined;
    }
    const own: Signal = { source: node, through: [] };
    if (failure || this.fails(node)) {
      this.sendFailure(vertex, failure ?? own);
      return stepOf(node, failure ? 'skipped' : 'failed', failure);
    }
    // A noop resource only reports what it would have done, and refreshes nothing.
    const acts = String(node.parameters.get('noop')) !== 'true';
    const refreshed = acts && refresh && node.refreshable;
    const changed = acts && this.changes(node);
    if (refreshed || changed) this.sendRefresh(vertex, own);
    if (refreshed) return stepOf(node, 'refreshed', refresh);
    if (changed) return stepOf(node, 'changed');
    return stepOf(node, refresh ? 'notified' : 'unchanged', refresh);
  }

  private sendFailure({ outgoing }: Vertex, signal: Signal): void {
    for (const { to } of outgoing) if (!this.failures.has(to)) this.failures.set(to, signal);
  }

  /** A refresh enters a container and leaves it, but does not cross an empty one. */
  private sendRefresh({ outgoing }: Vertex, signal: Signal): void {
    for (const { to, via } of outgoing) {
      if (via && (via.kind === 'membership' || via.refresh) && !this.refreshes.has(to))
        this.refreshes.set(to, signal);
    }
  }
}

function stepOf(node: OrderNode, outcome: SimulatedStep['outcome'], signal?: Signal): SimulatedStep {
  const { file, line, column } = declaredAt(node.resource);
  const cause = signal && { because: signal.source.ref, through: signal.through.map(({ ref }) => ref) };
  return { ref: node.ref, outcome, ...cause, file, line, column };
}
