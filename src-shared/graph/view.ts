import { groupBy } from '../collections';
import type { Ref } from '../diagnostic';
import { boxesAbove, buildBoxTree, type BoxKind, type BoxTree, type TreeBox } from './box-tree';
import { bundleEdges, type ViewEdge } from './bundles';
import { Family } from './family';
import { isClass, type Graph, type GraphCycle, type GraphEdge, type GraphResource } from './graph';
import { openBoxes } from './opening';
import { MARKS, type Mark, type Scope, type ViewOptions } from './options';
import { impliedEdges } from './ordering';
import { applyScope } from './scope';

export interface ViewBox {
  id: string;
  kind: BoxKind;
  resource?: GraphResource;
  caption: string;
  label: string;
  parent?: string;
  /** How many resources it holds, at any depth. */
  size: number;
  open: boolean;
  /** Its own mark, the gravest if it has several. */
  mark?: Mark;
  /** The marks on what it hides while closed. */
  marksInside: [Mark, number][];
}

/** The boxes and edges of one picture, before layout. */
export interface View {
  node: string;
  scope: Scope;
  /** Parents come before their children. */
  boxes: ViewBox[];
  edges: ViewEdge[];
  /** Edges of hubs, which are counted on the hub and drawn only on request. */
  withheld: ViewEdge[];
  cycles: GraphCycle[];
  hidden: { impliedEdges: number; emptyClasses: number };
  partial: boolean;
  incomplete: boolean;
  /** The box that stands for a resource: its own, or the closed one that holds it. */
  standIns: ReadonlyMap<Ref, string>;
}

/** What a view rests on, whichever boxes are open. */
interface Basis extends Pick<ReturnType<typeof applyScope>, 'graph' | 'subjects'> {
  marks: Map<Ref, Mark>;
  tree: BoxTree;
  implied: ReadonlySet<GraphEdge>;
  emptyClasses: number;
}

const latestBasis = new WeakMap<Graph, { key: string; basis: Basis }>();

function basisOf(whole: Graph, options: ViewOptions): Basis {
  const key = JSON.stringify({ ...options, toggled: undefined });
  const latest = latestBasis.get(whole);
  if (latest?.key === key) return latest.basis;
  const { graph: scoped, subjects } = applyScope(whole, options.scope, options.filters);
  const marks = marksOf(scoped, options);
  const showsEmpty = options.showEmpty || options.scope.kind !== 'everything';
  const graph = showsEmpty ? scoped : withoutEmptyClasses(scoped, new Set([...subjects, ...marks.keys()]));
  const showsImplied = options.showImplied || options.scope.kind === 'cycle';
  const implied = showsImplied ? new Set<GraphEdge>() : impliedEdges(graph);
  const emptyClasses = scoped.resources.length - graph.resources.length;
  const basis = { graph, subjects, marks, tree: buildBoxTree(graph), implied, emptyClasses };
  latestBasis.set(whole, { key, basis });
  return basis;
}

/** The closed boxes that must be opened for a resource's own box to show. */
export function closedAbove(ref: Ref, whole: Graph, options: ViewOptions): string[] {
  const { tree, subjects } = basisOf(whole, options);
  const open = openBoxes(tree, subjects, options);
  const above = boxesAbove(tree.byId.get(ref)).map(({ id }) => id);
  const first = above.findIndex((id) => !open.has(id));
  return first < 0 ? [] : above.slice(first);
}

export function buildView(whole: Graph, options: ViewOptions): View {
  const { graph, subjects, marks, tree, implied, emptyClasses } = basisOf(whole, options);
  const open = openBoxes(tree, subjects, options);
  const { visible, standIns } = resolveVisibility(tree, open);
  const bundles = bundleEdges(
    graph.edges.filter((edge) => !implied.has(edge)),
    graph.cycles,
    standIns,
  );

  const contents = groupBy(graph.resources, ({ ref }) => standIns.get(ref));
  const sizes = sizesOf(tree);

  const describe = (box: TreeBox): ViewBox => {
    const { id, kind, resource, caption, label } = box;
    const inside = (contents.get(id) ?? []).filter(({ ref }) => ref !== id);
    const byMark = groupBy(inside, ({ ref }) => marks.get(ref));
    return {
      id,
      kind,
      resource,
      caption,
      label,
      parent: box.parent?.id,
      size: sizes.get(box) ?? 0,
      open: open.has(id) && box.children.length > 0,
      mark: marks.get(id),
      marksInside: MARKS.filter((mark) => byMark.has(mark)).map((mark) => [
        mark,
        byMark.get(mark)?.length ?? 0,
      ]),
    };
  };
  return {
    node: graph.node,
    scope: options.scope,
    boxes: visible.map(describe),
    edges: bundles,
    withheld: [],
    cycles: graph.cycles,
    hidden: { impliedEdges: implied.size, emptyClasses },
    partial: graph.partial,
    incomplete: graph.incomplete,
    standIns,
  };
}

function marksOf(graph: Graph, options: ViewOptions): Map<Ref, Mark> {
  const changes = graph.resources.flatMap(({ ref, change }): [Ref, Mark][] =>
    change ? [[ref, change]] : [],
  );
  const cycles = graph.cycles.flatMap(({ resources }) => resources.map((ref): [Ref, Mark] => [ref, 'cycle']));
  return new Map([...changes, ...options.marks, ...cycles]);
}

function withoutEmptyClasses(graph: Graph, wanted: Set<Ref>): Graph {
  const family = new Family(graph);
  const connected = new Set(graph.edges.flatMap(({ from, to }) => [from, to]));
  const isHollow = (ref: Ref): boolean => isClass(ref) || ref.startsWith('Node[');
  const kept = new Set(
    graph.resources
      .filter(({ ref }) => !isHollow(ref) || connected.has(ref) || wanted.has(ref))
      .flatMap(({ ref }) => [ref, ...family.ancestors(ref)]),
  );
  return { ...graph, resources: graph.resources.filter(({ ref }) => kept.has(ref)) };
}

function resolveVisibility(
  tree: BoxTree,
  open: Set<string>,
): { visible: TreeBox[]; standIns: Map<string, string> } {
  const visible: TreeBox[] = [];
  const standIns = new Map<string, string>();
  for (const box of tree.byId.values()) {
    const parent = box.parent?.id;
    const shows = parent === undefined || (open.has(parent) && standIns.get(parent) === parent);
    if (shows) visible.push(box);
    standIns.set(box.id, shows ? box.id : (standIns.get(parent) ?? parent));
  }
  return { visible, standIns };
}

function sizesOf(tree: BoxTree): Map<TreeBox, number> {
  const sizes = new Map<TreeBox, number>();
  for (const box of [...tree.byId.values()].reverse()) {
    sizes.set(
      box,
      box.children.reduce((sum, child) => sum + (sizes.get(child) ?? 0) + (child.resource ? 1 : 0), 0),
    );
  }
  return sizes;
}
