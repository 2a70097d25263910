import { boxSize } from '../../../src-shared/graph/box-metrics';
import { boxesAbove } from '../../../src-shared/graph/box-tree';
import type { ViewEdge } from '../../../src-shared/graph/bundles';
import { buildPictureView } from '../../../src-shared/graph/declutter';
import type { Graph } from '../../../src-shared/graph/graph';
import { layOut, layOutToFit, type Elk } from '../../../src-shared/graph/layout';
import type { ViewOptions } from '../../../src-shared/graph/options';
import { composePage, type PageOptions } from '../../../src-shared/graph/page';
import type { Size } from '../../../src-shared/graph/scene';
import type { Drawing } from '../../../src-shared/graph/shapes';
import { basisOf, type View } from '../../../src-shared/graph/view';

export interface Picture {
  drawing: Drawing;
  /** Why the boxes are in a plain grid, if they are. */
  fallback?: string;
  /** How many levels are open, if fewer than were asked for. */
  shallower?: number;
}

/** No layout is tighter than this many times the area of its closed boxes. */
const TIGHTEST = 4;

function leastSize({ boxes }: View): Size {
  const areas = boxes
    .filter(({ open }) => !open)
    .map(boxSize)
    .map(({ width, height }) => width * height);
  const side = Math.sqrt(TIGHTEST * areas.reduce((sum, area) => sum + area, 0));
  return { width: side, height: side };
}

/** With more, the lines between modules are too long to follow, and keep the modules far apart. */
const MOST_BOXES_JOINED = 150;

/** Each module or class of a stage by itself. The edges between them are left to an overview. */
function takenApart(view: View): View {
  const partOf = new Map<string | undefined, string>();
  for (const { id, kind, parent } of view.boxes)
    if (kind !== 'stage') partOf.set(id, partOf.get(parent) ?? id);
  const leaves = ({ from, to, mark }: ViewEdge): boolean => !mark && partOf.get(from) !== partOf.get(to);
  const leaving = view.edges.filter(leaves).flatMap((edge) => [
    { ...edge, hub: 'from' as const },
    { ...edge, hub: 'to' as const },
  ]);
  return {
    ...view,
    edges: view.edges.filter((edge) => !leaves(edge)),
    withheld: [...view.withheld, ...leaving],
  };
}

/** The view as it was asked for, and then with one level after another closed. */
function* shallowerViews(graph: Graph, asked: ViewOptions): Generator<ViewOptions> {
  yield asked;
  if (asked.depth === undefined) return;
  const boxes = [...basisOf(graph, asked).tree.byId.values()];
  const levels = boxes.reduce(
    (most, box) => Math.max(most, boxesAbove(box).filter(({ kind }) => kind !== 'module').length),
    0,
  );
  for (let depth = Math.min(asked.depth, levels) - 1; depth >= 1; depth--)
    yield { ...asked, depth, toggled: [] };
}

/** The deepest picture that `fits`, or else the shallowest that there is. */
export async function pictureOf(
  graph: Graph,
  options: PageOptions & { view: ViewOptions },
  elk: Elk,
  fits: (size: Size) => boolean,
): Promise<Picture> {
  async function draw(view: ViewOptions, built = buildPictureView(graph, view)): Promise<Picture> {
    const isPoster =
      view.depth !== undefined &&
      built.boxes.length > MOST_BOXES_JOINED &&
      view.scope.kind === 'everything' &&
      !view.showHubEdges;
    const closed = { ...view, depth: undefined, toggled: [] };
    const overview = isPoster ? await layOutToFit(buildPictureView(graph, closed), elk) : undefined;
    const { scene, fallback } = await (isPoster
      ? layOut(takenApart(built), elk, 'right')
      : layOutToFit(built, elk));
    return {
      drawing: composePage(scene, options, overview?.scene),
      fallback,
      ...(view !== options.view && { shallower: view.depth }),
    };
  }
  const candidates = [...shallowerViews(graph, options.view)];
  const last = candidates.pop() ?? options.view;
  for (const view of candidates) {
    const built = buildPictureView(graph, view);
    const picture = fits(leastSize(built)) && (await draw(view, built));
    if (picture && fits(picture.drawing)) return picture;
  }
  return draw(last);
}
