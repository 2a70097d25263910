import type { Ref } from '../diagnostic';
import { boxesAbove, type BoxTree, type TreeBox } from './box-tree';
import { focusOf, type Scope, type ViewOptions } from './options';

/** About as many boxes as lay out quickly and can still be taken in. */
export const BOXES_IN_VIEW = 300;
/** A graph this small starts with everything open. */
const SMALL_GRAPH = 32;
/** Modules start open while that leaves no more boxes than this. */
const MOST_BOXES_WITH_MODULES_OPEN = 36;
/** The containers of a view's subjects start open up to this many boxes. */
const MOST_BOXES_FOR_SUBJECTS = 60;

class OpenBoxes {
  readonly ids = new Set<string>();

  constructor(private readonly tree: BoxTree) {}

  visibleCount(): number {
    const visible = [...this.tree.roots];
    for (const box of visible) if (this.ids.has(box.id)) visible.push(...box.children);
    return visible.length;
  }

  /** Opens all of them or, if that would show more than `most` boxes, none. */
  open(boxes: TreeBox[], most = Infinity): void {
    const closed = boxes.filter(({ id }) => !this.ids.has(id));
    for (const { id } of closed) this.ids.add(id);
    if (most < Infinity && this.visibleCount() > most) for (const { id } of closed) this.ids.delete(id);
  }
}

/** Decides which boxes are open: first from the depth or the graph's size, then from what the user toggled. */
export function openBoxes(
  tree: BoxTree,
  subjects: Ref[],
  { scope, depth, toggled }: ViewOptions,
): Set<string> {
  const boxes = new OpenBoxes(tree);
  if (depth === undefined) openBySize(boxes, tree, subjects, scope);
  else boxes.open([...tree.byId.values()].filter((box) => isWithinDepth(box, depth)));

  const budget = Math.max(BOXES_IN_VIEW, boxes.visibleCount());
  for (const [id, open] of toggled) {
    if (open) boxes.ids.add(id);
    else boxes.ids.delete(id);
  }
  // To stay within the budget, close what was opened longest ago, but never the way to what was opened last.
  const opened = toggled.filter(([id, open]) => open && tree.byId.has(id)).map(([id]) => id);
  const latest = opened.pop();
  const keep = new Set(boxesAbove(tree.byId.get(latest ?? '')).map(({ id }) => id));
  for (const id of opened) if (!keep.has(id) && boxes.visibleCount() > budget) boxes.ids.delete(id);
  return boxes.ids;
}

function openBySize(boxes: OpenBoxes, tree: BoxTree, subjects: Ref[], scope: Scope): void {
  const all = [...tree.byId.values()];
  boxes.open(all.filter(({ kind }) => kind === 'stage'));
  if (scope.kind === 'everything') boxes.open(all, SMALL_GRAPH);
  boxes.open(focusOf(scope).flatMap((ref) => boxesAbove(tree.byId.get(ref))));
  const ways = subjects.map((ref) => boxesAbove(tree.byId.get(ref)));
  const deepest = ways.reduce((most, way) => Math.max(most, way.length), 0);
  for (let level = 1; level <= deepest; level++) {
    boxes.open(
      ways.flatMap((way) => way.slice(0, level)),
      MOST_BOXES_FOR_SUBJECTS,
    );
  }
  boxes.open(
    all.filter(({ kind }) => kind === 'module'),
    MOST_BOXES_WITH_MODULES_OPEN,
  );
}

/** Only resources count as levels. A module opens with its stage; a batch opens one level after its container. */
function isWithinDepth(box: TreeBox, depth: number): boolean {
  const level = boxesAbove(box).filter(({ resource }) => resource).length;
  return box.kind === 'module' ? level <= depth : level < depth;
}
