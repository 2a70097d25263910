import type { NodeSummary, OnNodes, ProblemCause, Survey } from '../../../src-shared/api/overview';
import { basisOf, type FleetGap } from '../../../src-shared/basis';
import type { Place } from '../../../src-shared/diagnostic';
import type { KnownNode } from '../../../src-shared/discovery';
import type { Failure } from '../../../src-shared/failure';
import { waitingNode } from '../../../src-shared/waiting-node';
import { statusOfStop } from '../fleet/basis';
import type { NodeFindings } from './node-findings';

/** Findings that are the same on many nodes, kept once. */
class Tally<Finding> {
  private readonly groups = new Map<string, OnNodes<Finding>>();

  constructor(private readonly keyOf: (finding: Finding) => unknown[]) {}

  /** Without a node, the finding is only noted. */
  add(finding: Finding, node?: number): void {
    const key = this.keyOf(finding).join('\0');
    const group = this.groups.get(key) ?? { ...finding, nodes: [] };
    this.groups.set(key, group);
    if (node !== undefined && group.nodes.at(-1) !== node) group.nodes.push(node);
  }

  /** The most widespread first. */
  list(): OnNodes<Finding>[] {
    return [...this.groups.values()].sort((a, b) => b.nodes.length - a.nodes.length);
  }
}

const lineKey = ({ file, line }: Place): string => `${file}:${line}`;

/** One line fails in one way on many nodes, though its message may name each node's own values. */
const causeKey = ({ code, place, message, lack }: ProblemCause): unknown[] => [
  code,
  lack?.kind === 'key' ? lack.name : '',
  place.line === undefined ? message : lineKey(place),
];

export class SurveyBuilder {
  private readonly nodes: NodeSummary[];
  private readonly problems = new Tally<ProblemCause>(causeKey);
  private readonly uses = new Tally<NodeFindings['uses'][number]>(({ user, used, place }) => [
    user,
    used,
    user && place.file,
  ]);
  private readonly unknowns = new Tally<NodeFindings['unknowns'][number]>(({ key }) => [key]);
  private readonly missing = new Tally<NodeFindings['missing'][number]>(({ kind, name }) => [kind, name]);
  private readonly stages = new Tally<NodeFindings['stages'][number]>(({ name, after, classes }) => [
    name,
    after,
    classes,
  ]);
  private readonly exports = new Tally<Omit<NodeFindings['exports'][number], 'collected'>>(
    ({ exporter, resource }) => [exporter, resource],
  );

  constructor(
    nodes: readonly KnownNode[],
    private readonly gaps: readonly FleetGap[],
  ) {
    this.nodes = nodes.map(waitingNode);
  }

  add(index: number, findings: NodeFindings): void {
    this.update(index, findings.summary);
    for (const finding of findings.problems) this.problems.add(finding, index);
    for (const finding of findings.uses) this.uses.add(finding, index);
    for (const finding of findings.unknowns) this.unknowns.add(finding, index);
    for (const finding of findings.missing) this.missing.add(finding, index);
    for (const finding of findings.stages) this.stages.add(finding, index);
    for (const { collected, ...flow } of findings.exports)
      this.exports.add(flow, collected ? index : undefined);
  }

  fail(index: number, failure: Failure): void {
    const status = statusOfStop(failure);
    this.update(index, { state: 'failed', status, errors: status === 'failed' ? 1 : 0 });
    this.problems.add({ severity: 'error', ...failure, place: {} }, index);
  }

  get survey(): Survey {
    const statuses = this.nodes.flatMap(({ name, status }) => (status ? [[name, status] as const] : []));
    return {
      basis: basisOf(statuses, this.gaps),
      nodes: this.nodes,
      problems: this.problems
        .list()
        .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error')),
      uses: this.uses.list(),
      unknowns: this.unknowns.list(),
      missing: this.missing.list(),
      stages: this.stages.list(),
      exports: this.exports.list(),
    };
  }

  private update(index: number, summary: Partial<NodeSummary>): void {
    const node = this.nodes[index];
    if (node) this.nodes[index] = { ...node, ...summary };
  }
}
