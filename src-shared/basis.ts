/** What an answer about many nodes rests on. Every report words it with this code. */
import type { Diagnostic, Place } from './diagnostic';
import { countOf, listOf } from './wording';

/**
 * `incomplete`: something in it cannot be known offline. `empty`: it manages nothing.
 * `not-evaluated`: Catwalk stopped for a reason of its own, which says nothing about the code.
 */
export type NodeStatus = 'complete' | 'incomplete' | 'empty' | 'failed' | 'not-evaluated';

/** A sign that the known nodes are not the real fleet, so that code may run where Catwalk did not look. */
export interface FleetGap {
  code: 'empty-catalog' | 'node-not-known' | 'classifier-not-saved' | 'missing-manifest' | 'missing-datadir';
  /** Each is whole sentences. */
  message: string;
  remedy: string;
  place: Place;
}

/** A node is on one list at most. Those on none were compiled in full. */
export interface Basis {
  nodes: number;
  failed: string[];
  incomplete: string[];
  empty: string[];
  notEvaluated: string[];
  gaps: FleetGap[];
  /** How many other nodes are known, if a comparison was asked about only some. */
  leftOut?: number;
}

const CONTAINERS = new Set(['Stage', 'Class', 'Node']);

/** Every catalog has a stage and some classes, even one that does nothing. */
export const isEmptyCatalog = (resources: readonly { readonly type: string }[]): boolean =>
  resources.every(({ type }) => CONTAINERS.has(type));

const NAMES_SHOWN = 4;

function emptyCatalogGap(nodes: readonly string[]): FleetGap {
  const subject = nodes.length === 1 ? 'catalog of' : 'catalogs of';
  return {
    code: 'empty-catalog',
    message: `The ${subject} ${listOf(nodes, NAMES_SHOWN)} ${nodes.length === 1 ? 'is' : 'are'} empty.`,
    remedy:
      "If a fact, a certificate or a classifier gives a node its classes, supply that in its facts file, with 'enc', or under 'nodes' in catwalk.yaml. Hide a node that is meant to be empty.",
    place: {},
  };
}

/** `gaps` are those that show without compiling. Empty catalogs are added to them. */
export function basisOf(
  statuses: Iterable<readonly [node: string, status: NodeStatus]>,
  gaps: readonly FleetGap[],
): Basis {
  const all = [...statuses];
  const having = (wanted: NodeStatus): string[] =>
    all.flatMap(([node, status]) => (status === wanted ? [node] : []));
  const empty = having('empty');
  return {
    nodes: all.length,
    failed: having('failed'),
    incomplete: having('incomplete'),
    empty,
    notEvaluated: having('not-evaluated'),
    gaps: [...gaps, ...(empty.length > 0 ? [emptyCatalogGap(empty)] : [])],
  };
}

/** A gap among the problems of a check. It is a warning, since Puppet would go on. */
export const gapAsDiagnostic = ({ code, message, remedy, place }: FleetGap): Diagnostic => ({
  severity: 'warning',
  code,
  message,
  ...place,
  related: [],
  notes: [remedy],
});

/** Whether "nothing found" may be taken at its word. */
export const isSound = ({ nodes, failed, incomplete, notEvaluated, gaps }: Basis): boolean =>
  nodes > 0 && [failed, incomplete, notEvaluated, gaps].every(({ length }) => length === 0);

/** Whether some node has no catalog at all. */
export const lacksCatalogs = ({ failed, notEvaluated }: Basis): boolean =>
  failed.length + notEvaluated.length > 0;

/** A sentence for each way in which nodes were not compiled in full. */
export function describeShortfalls({ failed, incomplete, notEvaluated }: Basis): string[] {
  const sentence = (nodes: string[], singular: string, plural = singular): string[] =>
    nodes.length === 0
      ? []
      : [`${nodes.length} ${nodes.length === 1 ? singular : plural}: ${listOf(nodes, NAMES_SHOWN)}.`];
  return [
    ...sentence(failed, 'did not compile'),
    ...sentence(notEvaluated, 'was not evaluated', 'were not evaluated'),
    ...sentence(incomplete, 'is incomplete', 'are incomplete'),
  ];
}

/** The gap's message, with its place. */
export function describeGap({ message, place: { file, line } }: FleetGap): string {
  if (file === undefined) return message;
  return `${file}${line === undefined ? '' : `:${line}`}: ${message}`;
}

/** The paragraph and the gaps, a line each. */
export const basisLines = (basis: Basis): string[] => [
  describeBasis(basis),
  ...basis.gaps.map((gap) => `  ${describeGap(gap)} ${gap.remedy}`),
];

/** One paragraph. It only counts the gaps: show `describeGap` and the remedy of each beside it. */
export function describeBasis(basis: Basis): string {
  const { nodes, gaps, leftOut } = basis;
  return [
    `This rests on ${leftOut ? `${nodes} of ` : ''}${countOf(nodes + (leftOut ?? 0), 'known node')}.`,
    ...describeShortfalls(basis),
    ...(gaps.length > 0 ? [`The fleet has ${countOf(gaps.length, 'known gap')}.`] : []),
  ].join(' ');
}
