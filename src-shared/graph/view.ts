import { groupBy } from '../collections';
import type { Ref } from '../diagnostic';
import { boxesAbove, buildBoxTree, type BoxKind, type BoxTree, type TreeBox } from './box-tree';
import { bundleEdges, type ViewEdge } from './bundles';
import { Family } from './family';
import { isClass, type Graph, type GraphCycle, type GraphEdge, type GraphResource } from './graph';
import { openBoxes } from './opening';
import { focusOf, MARKS, type Mark, type Scope, type ViewOptions } from './options';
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
  /** It is, or hides, what the view was asked about. */
  isFocus: boolean;
  /** In an atlas, the page that shows what it hides. */
  page?: number;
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
export interface ViewBasis extends Pick<ReturnType<typeof applyScope>, 'graph' | 'subjects'> {
  marks: Map<Ref, Mark>;
  tree: BoxTree;
  implied: ReadonlySet<GraphEdge>;
  emptyClasses: number;
  scope: Scope;
}

const latestBasis = new WeakMap<Graph, { key: string; basis: ViewBasis }>();

export function basisOf(whole: Graph, options: ViewOptions): ViewBasis {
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
  const basis = {
    graph,
    subjects,
    marks,
    tree: buildBoxTree(graph),
    implied,
    emptyClasses,
    scope: options.scope,
  };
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
  const basis = basisOf(whole, options);
  return viewWithOpen(basis, openBoxes(basis.tree, basis.subjects, options));
}

export function viewWithOpen(basis: ViewBasis, open: ReadonlySet<string>): View {
  const { graph, marks, tree, implied, emptyClasses, scope } = basis;
  const { visible, standIns } = resolveVisibility(tree, open);
  const drawn = graph.edges.filter((edge) => !implied.has(edge));
  const focus = focusOf(scope).map((ref) => standIns.get(ref));

  const contents = groupBy(graph.resources, ({ ref }) => standIns.get(ref));

  const describe = (box: TreeBox): ViewBox => {
    const { id, kind, resource, caption, label, size } = box;
    const inside = (contents.get(id) ?? []).filter(({ ref }) => ref !== id);
    const byMark = groupBy(inside, ({ ref }) => marks.get(ref));
    return {
      id,
      kind,
      resource,
      caption,
      label,
      parent: box.parent?.id,
      size,
      open: open.has(id) && box.children.length > 0,
      mark: marks.get(id),
      marksInside: MARKS.filter((mark) => byMark.has(mark)).map((mark) => [
        mark,
        byMark.get(mark)?.length ?? 0,
      ]),
      isFocus: focus.includes(id),
    };
  };
  return {
    node: graph.node,
    scope,
    boxes: visible.map(describe),
    edges: bundleEdges(drawn, graph.cycles, standIns),
    withheld: [],
    cycles: graph.cycles,
    hidden: { impliedEdges: graph.edges.length - drawn.length, emptyClasses },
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
  open: ReadonlySet<string>,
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
