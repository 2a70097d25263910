import type { TracedChange } from '../diff/change';
import type { Ref } from '../diagnostic';
import type { GraphChange, Graph, GraphEdge } from './graph';

const pairOf = ({ from, to }: { from: Ref; to: Ref }): string => JSON.stringify([from, to]);

/** The `after` graph with what `before` alone has, and each finding marked on its resource or edge. */
export function mergeGraphs(before: Graph, after: Graph, findings: readonly TracedChange[]): Graph {
  const resourceChanges = new Map<Ref, GraphChange>();
  const edgeChanges = new Map<string, GraphChange>();
  const retitled = new Map<Ref | undefined, Ref>();
  for (const finding of findings) {
    if (finding.type === 'edge') edgeChanges.set(pairOf(finding), finding.kind);
    if (finding.type === 'resource') resourceChanges.set(finding.resource, finding.kind);
    if (finding.type === 'resource' && finding.retitledFrom)
      retitled.set(finding.retitledFrom, finding.resource);
    if ((finding.type === 'move' || finding.type === 'assembled') && !resourceChanges.has(finding.resource)) {
      resourceChanges.set(finding.resource, 'changed');
    }
  }
  const current = (ref: Ref): Ref => retitled.get(ref) ?? ref;
  const removedResources = before.resources
    .filter(({ ref }) => resourceChanges.get(ref) === 'removed')
    .map((resource) => ({ ...resource, parent: resource.parent && current(resource.parent) }));
  const removedEdges = before.edges
    .map((edge): GraphEdge => ({ ...edge, from: current(edge.from), to: current(edge.to) }))
    .filter((edge) => edgeChanges.get(pairOf(edge)) === 'removed');
  const resources = [...after.resources, ...removedResources];
  const refs = new Set(resources.map(({ ref }) => ref));
  return {
    ...after,
    partial: before.partial || after.partial,
    incomplete: before.incomplete || after.incomplete,
    resources: resources.map(({ parent, ...resource }) => ({
      ...resource,
      parent: parent !== undefined && refs.has(parent) ? parent : undefined,
      change: resourceChanges.get(resource.ref),
    })),
    edges: [...after.edges, ...removedEdges].map((edge) => ({
      ...edge,
      change: edgeChanges.get(pairOf(edge)),
    })),
  };
}
