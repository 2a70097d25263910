/** Puts a user's "what if" to the agent's simulation, and says where each step was declared. */
import { type Ref } from '../../../src-shared/diagnostic';
import type { SimulatedStep, Simulation } from '../../../src-shared/explanation';
import { effectOf, type OrderNode, simulateRun, type Step, victimOf } from '../../agent';
import { type Analysis, failuresOf } from '../analyse';
import { declaredAt } from '../explain/chain';
import { nodeNamed } from './find';

/** Naming a container means every resource inside it. */
export interface Scenario {
  readonly change: readonly Ref[];
  readonly fail: readonly Ref[];
}

export function simulate(analysis: Analysis, scenario: Scenario): Simulation {
  const { unrelatedOrder } = analysis.compilation.dialect;
  const error = analysis.errors[0]?.diagnostic;
  if (error) return { refusal: `The agent would apply nothing. ${error.message}`, unrelatedOrder, steps: [] };
  const failures = failuresOf(analysis);
  const abort = failures.find(({ problem }) => effectOf(problem.prediction) === 'aborts');
  if (abort) return { refusal: abort.diagnostic.message, unrelatedOrder, steps: [] };

  const named = (references: readonly Ref[]): OrderNode[] =>
    references.map((reference) => nodeNamed(reference, analysis));
  const doomed = failures.map(({ problem }) => victimOf(problem.prediction));
  const supposition = { change: named(scenario.change), fail: [...named(scenario.fail), ...doomed] };
  return { unrelatedOrder, steps: simulateRun(analysis.graph, supposition).map(describe) };
}

function describe({ node, outcome, cause }: Step): SimulatedStep {
  const { file, line, column } = declaredAt(node.resource);
  const reason = cause && { because: cause.source.ref, through: cause.through.map(({ ref }) => ref) };
  return { ref: node.ref, outcome, ...reason, file, line, column };
}
