/** A run of the agent on paper: its order, and how changes and failures spread. */
import type { SimulatedStep } from '../../../src-shared/explanation';
import type { OrderGraph, OrderNode, Vertex } from '../graph/graph';

/** What is supposed to happen. A container stands for every resource inside it. */
export interface Supposition {
  readonly change: readonly OrderNode[];
  readonly fail: readonly OrderNode[];
}

export interface Step {
  readonly node: OrderNode;
  readonly outcome: SimulatedStep['outcome'];
  readonly cause?: Signal;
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

export function simulateRun(graph: OrderGraph, { change, fail }: Supposition): Step[] {
  const run = new Run(within(change), within(fail));
  return graph.runOrder().flatMap((vertex) => run.visit(vertex) ?? []);
}

function within(nodes: readonly OrderNode[]): (node: OrderNode) => boolean {
  const inside = new Set(nodes);
  for (const each of inside) for (const { member } of each.members) inside.add(member);
  return (node) => inside.has(node);
}

class Run {
  private readonly refreshes = new Map<Vertex, Signal>();
  private readonly failures = new Map<Vertex, Signal>();

  constructor(
    private readonly changes: (node: OrderNode) => boolean,
    private readonly fails: (node: OrderNode) => boolean,
  ) {}

  visit(vertex: Vertex): Step | undefined {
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
      return { node, outcome: failure ? 'skipped' : 'failed', cause: failure };
    }
    // A noop resource only reports what it would have done, and refreshes nothing.
    const acts = String(node.parameters.get('noop')) !== 'true';
    const refreshed = acts && refresh && node.refreshable;
    const changed = acts && this.changes(node);
    if (refreshed || changed) this.sendRefresh(vertex, own);
    if (refreshed) return { node, outcome: 'refreshed', cause: refresh };
    if (changed) return { node, outcome: 'changed' };
    return { node, outcome: refresh ? 'notified' : 'unchanged', cause: refresh };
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
