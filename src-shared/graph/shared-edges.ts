/** Boxes that share their edges need them drawn only once. They can then be packed, where they would form one long column. */
import { append, groupBy } from '../collections';
import type { ViewEdge } from './bundles';
import type { View, ViewBox } from './view';

type End = 'from' | 'to';

const ENDS = ['from', 'to'] as const;
const FEWEST_TWINS = 6;

const otherEnd = (end: End): End => (end === 'from' ? 'to' : 'from');

/** All that tells an edge from another, but for the box at `near`. */
const lookFrom = (near: End, edge: ViewEdge): string =>
  JSON.stringify([near, edge[otherEnd(near)], edge.kind, edge.refresh, edge.back, edge.mark, edge.step]);

function merged(fan: [ViewEdge, ...ViewEdge[]], near: End, box: string): ViewEdge {
  return {
    ...fan[0],
    id: box + lookFrom(near, fan[0]),
    [near]: box,
    members: fan.flatMap(({ members }) => members),
    count: fan.reduce((sum, { count }) => sum + count, 0),
  };
}

/** Moves to each of the open `containers` the edges that all of its children have. The order is the same. */
export function liftSharedEdges(
  { boxes, edges }: Pick<View, 'boxes' | 'edges'>,
  containers: ViewBox[],
): ViewEdge[] {
  const children = groupBy(boxes, ({ parent }) => parent);
  const all = new Set(edges);
  for (const near of ENDS) {
    const edgesAt = groupBy(all, (edge) => edge[near]);
    for (const { id } of containers.toReversed()) {
      const members = children.get(id) ?? [];
      const liftable = members
        .flatMap((member) => edgesAt.get(member.id) ?? [])
        .filter((edge) => edge.mark !== 'cycle' && edge[otherEnd(near)] !== id);
      for (const fan of groupBy(liftable, (edge) => lookFrom(near, edge)).values()) {
        if (new Set(fan.map((edge) => edge[near])).size < members.length) continue;
        const lifted = merged(fan, near, id);
        for (const edge of fan) all.delete(edge);
        all.add(lifted);
        append(edgesAt, id, lifted);
      }
    }
  }
  return [...all];
}

/** Puts a frame around many closed siblings that have the very same edges. */
export function gatherTwins(view: View): View {
  const looks = new Map<string, string[]>();
  for (const edge of view.edges) for (const near of ENDS) append(looks, edge[near], lookFrom(near, edge));
  const candidates = view.boxes.filter(({ id, open }) => !open && looks.has(id));
  const families = groupBy(candidates, ({ id, parent }) => JSON.stringify([parent, looks.get(id)?.sort()]));
  const frames = new Map<string, ViewBox>();
  for (const twins of families.values()) {
    if (twins.length < FEWEST_TWINS) continue;
    const frame = frameAround(twins);
    for (const { id } of twins) frames.set(id, frame);
  }
  const boxes = view.boxes.flatMap((box) => {
    const frame = frames.get(box.id);
    return frame ? [frame, { ...box, parent: frame.id }] : box;
  });
  const toFrames = (edges: ViewEdge[], near: End): ViewEdge[] => {
    const frameOf = (edge: ViewEdge): string | undefined => frames.get(edge[near])?.id;
    const fans = groupBy(edges, (edge) => (frameOf(edge) ? frameOf(edge) + lookFrom(near, edge) : edge));
    return [...fans.values()].map((fan) => {
      const frame = frameOf(fan[0]);
      return frame ? merged(fan, near, frame) : fan[0];
    });
  };
  return { ...view, boxes: [...new Set(boxes)], edges: ENDS.reduce(toFrames, view.edges) };
}

/** It has no `size`, since it cannot be closed. */
const frameAround = (twins: [ViewBox, ...ViewBox[]]): ViewBox => ({
  id: `twins of ${twins[0].id}`,
  kind: 'batch',
  caption: '',
  label: `${twins.length} with the same edges`,
  parent: twins[0].parent,
  size: 0,
  open: true,
  marksInside: [],
  isFocus: false,
});
