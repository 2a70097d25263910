import { BOX_PADDING } from './box-metrics';
import type { Rect, Size } from './scene';

const GAP = 18;
/** Rows grow to this while the whole is smaller than a page, and in step with its height after that. */
const PAGE_WIDTH = 1100;

/** Positions the boxes in rows, relative to their container, and returns the container's size. */
export function packInRows(boxes: Rect[], top: number): Size {
  const area = boxes.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0);
  const rowWidth = Math.min(Math.sqrt(area * 3), Math.max(PAGE_WIDTH, Math.sqrt(area * 0.8)));
  const next = { x: BOX_PADDING, y: top };
  const extent = { ...next };
  for (const box of boxes.toSorted((a, b) => a.height - b.height)) {
    if (next.x > BOX_PADDING && next.x + box.width > rowWidth)
      Object.assign(next, { x: BOX_PADDING, y: extent.y + GAP });
    Object.assign(box, next);
    extent.x = Math.max(extent.x, box.x + box.width);
    extent.y = Math.max(extent.y, box.y + box.height);
    next.x += box.width + GAP;
  }
  return { width: extent.x + BOX_PADDING, height: extent.y + BOX_PADDING };
}
