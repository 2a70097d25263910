/** Divides a graph among pages, so that every resource is on one and none is too full to read. */
import { groupBy } from '../../../../src-shared/collections';
import { boxesAbove, type TreeBox } from '../../../../src-shared/graph/box-tree';
import { withFewerLines, withholdHubEdges } from '../../../../src-shared/graph/declutter';
import { layOutToFit, shareOfPage, type Elk, type GraphLayout } from '../../../../src-shared/graph/layout';
import { liftSharedEdges } from '../../../../src-shared/graph/shared-edges';
import { viewWithOpen, type View, type ViewBasis } from '../../../../src-shared/graph/view';

export interface Plate extends GraphLayout {
  /** The boxes that it opens. The overview has none. */
  subjects: TreeBox[];
}

/** How many boxes a page opens to. Where that does not fit, the next is tried. */
const BUDGETS = [44, 20, 0] as const;
/** The members of a batch pack tightly. */
const WEIGHT_IN_BATCH = 0.3;
/** In the plan each closed box is given this number, so that the layout leaves room for the real one. */
const SOME_PAGE = 888;

const weightOfChildren = ({ kind, children }: TreeBox): number =>
  children.reduce((sum, child) => sum + (kind === 'batch' && child.size === 0 ? WEIGHT_IN_BATCH : 1), 0);

const weightOfAll = (box: TreeBox): number =>
  box.children.reduce((sum, child) => sum + weightOfAll(child), weightOfChildren(box));

function withDescendants(boxes: TreeBox[]): TreeBox[] {
  const all = [...boxes];
  for (const box of all) all.push(...box.children);
  return all;
}

/** The subjects, and the containers in them that the budget pays for. Each is opened whole, or left for another page. */
function openedWithin(subjects: TreeBox[], budget: number): TreeBox[] {
  let left = budget - subjects.reduce((sum, box) => sum + weightOfChildren(box), 0);
  const containers = subjects
    .flatMap(({ children }) => children.filter(({ size }) => size > 0))
    .map((box) => ({ box, weight: weightOfAll(box) }))
    .sort((a, b) => a.weight - b.weight);
  const affordable = containers.filter(({ weight }) => (left -= weight) >= 0);
  // A module's page tells how its classes relate, and a few open ones would only push the others apart.
  if (subjects[0]?.kind === 'module' && left < 0) return subjects;
  return [...subjects, ...withDescendants(affordable.map(({ box }) => box))];
}

/** Small siblings share a page. Otherwise a class with a hundred fragments would take a hundred. */
function sharedOut(boxes: TreeBox[]): TreeBox[][] {
  return [...groupBy(boxes, ({ parent }) => parent).values()].flatMap((siblings) => {
    const groups: { boxes: TreeBox[]; weight: number }[] = [];
    for (const box of siblings) {
      const weight = 1 + weightOfAll(box);
      const group = groups.find((each) => each.weight + weight <= BUDGETS[0]);
      if (group) Object.assign(group, { boxes: [...group.boxes, box], weight: group.weight + weight });
      else groups.push({ boxes: [box], weight });
    }
    return groups.map((group) => group.boxes);
  });
}

const withRoomForPages = (view: View): View => ({
  ...view,
  boxes: view.boxes.map((box) => (box.size > 0 && !box.open ? { ...box, page: SOME_PAGE } : box)),
});

/** The subjects alone. An edge that leaves them is withheld, as those of a hub are. */
function viewOf(basis: ViewBasis, subjects: TreeBox[], opened: TreeBox[]): View {
  const inside = new Set(withDescendants(subjects).map(({ id }) => id));
  const edges = basis.graph.edges.filter(({ from, to }) => inside.has(from) || inside.has(to));
  const stages = basis.tree.roots.filter(({ kind }) => kind === 'stage');
  const open = new Set([...stages, ...boxesAbove(subjects[0]), ...opened].map(({ id }) => id));
  const whole = viewWithOpen({ ...basis, graph: { ...basis.graph, edges }, emptyClasses: 0 }, open);
  const boxes = whole.boxes
    .filter(({ id }) => inside.has(id))
    .map((box) => (inside.has(box.parent ?? '') ? box : { ...box, parent: undefined }));
  const byStaying = groupBy(whole.edges, ({ from, to }) => inside.has(from) && inside.has(to));
  const inner = withFewerLines({ ...whole, boxes, edges: byStaying.get(true) ?? [] });
  const { edges: drawn, withheld } = withholdHubEdges(inner.edges);
  const leaving = liftSharedEdges(
    { boxes, edges: byStaying.get(false) ?? [] },
    boxes.filter((box) => box.open),
  ).map((edge) => ({
    ...edge,
    hub: inside.has(edge.from) ? ('from' as const) : ('to' as const),
  }));
  return withRoomForPages({ ...inner, edges: drawn, withheld: [...withheld, ...leaving] });
}

async function plateOf(basis: ViewBasis, subjects: TreeBox[], elk: Elk): Promise<Plate> {
  const layOutWith = (opened: TreeBox[]): Promise<GraphLayout> =>
    layOutToFit(viewOf(basis, subjects, opened), elk);
  let opened = openedWithin(subjects, BUDGETS[0]);
  let layout = await layOutWith(opened);
  if (subjects.length > 1) return { ...layout, subjects };
  for (const budget of BUDGETS.slice(1)) {
    const fewer = openedWithin(subjects, budget);
    if (shareOfPage(layout.scene) <= 1 || fewer.length === opened.length) continue;
    opened = fewer;
    layout = await layOutWith(opened);
  }
  return { ...layout, subjects };
}

/** The overview, and after each plate those of the boxes that it leaves closed. */
export async function planPlates(basis: ViewBasis, overview: View, elk: Elk): Promise<Plate[]> {
  const closedOn = ({ scene }: GraphLayout): TreeBox[] =>
    scene.view.boxes.flatMap(({ id, page }) => (page && basis.tree.byId.get(id)) || []);
  const first = await layOutToFit(withRoomForPages(overview), elk);
  const plates: Plate[] = [{ ...first, subjects: [] }];

  async function add(subjects: TreeBox[]): Promise<void> {
    const plate = await plateOf(basis, subjects, elk);
    const isTooFull = subjects.length > 1 && shareOfPage(plate.scene) > 1;
    if (!isTooFull) plates.push(plate);
    const half = Math.ceil(subjects.length / 2);
    const next = isTooFull ? [subjects.slice(0, half), subjects.slice(half)] : sharedOut(closedOn(plate));
    for (const group of next) await add(group);
  }
  for (const box of closedOn(first).sort((a, b) => a.label.localeCompare(b.label, 'en'))) await add([box]);
  return plates;
}
