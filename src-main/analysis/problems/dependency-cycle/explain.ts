import type { CycleStep, Diagnostic } from '../../../../src-shared/diagnostic';
import { countOf, listOf } from '../../../../src-shared/wording';
import type { Evidence, Explained } from '../../finding';
import { type Cycle, findCycles } from '../../../agent';
import { stepOf } from '../../explain/steps';

export interface DependencyCycle {
  readonly severity: 'error';
  readonly code: 'dependency-cycle';
  readonly cycle: Cycle;
}

export const findDependencyCycles = ({ graph }: Evidence): DependencyCycle[] =>
  findCycles(graph).map((cycle) => ({ severity: 'error', code: 'dependency-cycle', cycle }));

/** The story starts at a relationship that the user wrote, and can change. */
function fromOwnStep(steps: CycleStep[], { ownership }: Evidence): CycleStep[] {
  const isOwnLink = ({ author, cause, from }: CycleStep): boolean =>
    author === 'own' && cause !== 'containment' && !from.startsWith('Stage[');
  const preferences: ((step: CycleStep) => boolean)[] = [
    (step) => isOwnLink(step) && ownership.isSiteCode(step.file),
    isOwnLink,
    ({ author, related }) => author === 'own' || ownership.isOwn(related?.[0]?.file),
    ({ file, cause }) => ownership.isOwn(file) && cause !== 'containment',
    ({ file }) => ownership.isOwn(file),
    ({ cause }) => cause !== 'containment',
  ];
  const first = preferences.map((test) => steps.findIndex(test)).find((index) => index >= 0) ?? 0;
  return [...steps.slice(first), ...steps.slice(0, first)];
}

function headline(steps: readonly CycleStep[]): string {
  const names = [...new Set(steps.map(({ from }) => from))];
  if (names.length > 1) return `${listOf(names)} wait for each other`;
  return steps[0]?.cause === 'collector'
    ? `a collector makes ${names[0]} wait for itself`
    : `${names[0]} waits for itself`;
}

function notesOn(steps: readonly CycleStep[], tangled: number): string[] {
  const inLoop = new Set(steps.map(({ from }) => from)).size;
  const notes = [
    steps.some(({ from }) => from.startsWith('Stage[')) &&
      'A stage orders all that is in it against all that is in another, and a class takes the stage of the class that first includes it.',
    steps.some(({ cause }) => cause === 'automatic') &&
      'Puppet drops an automatic relationship only for a direct one between the same two resources, not for a longer path.',
    steps.some(({ cause }) => cause === 'default') &&
      'A resource default reaches every class and define that is declared from its scope, not only its own class.',
    tangled > inLoop &&
      `This is the shortest loop in a tangle of ${countOf(tangled, 'resource')} and containers; there are others.`,
    'The agent applies nothing from a catalog with a cycle.',
  ];
  return notes.filter((note) => typeof note === 'string');
}

export function explainCycle({ cycle: { members, loop } }: DependencyCycle, evidence: Evidence): Explained {
  const steps = fromOwnStep(
    loop.map((edge) => stepOf(edge, evidence)),
    evidence,
  );
  const resources = [...new Set([...members].map(({ node }) => node.ref))].sort();
  const [first] = steps;
  const { file, line, column, endLine, endColumn } = first?.related?.[0] ?? first ?? {};
  const diagnostic: Diagnostic = {
    severity: 'error',
    code: 'dependency-cycle',
    message: `Found a dependency cycle: ${headline(steps)}`,
    ...{ file, line, column, endLine, endColumn },
    related: [],
    notes: notesOn(steps, resources.length),
    resources,
    steps,
  };
  return { diagnostic, key: `cycle ${resources.join()}` };
}
