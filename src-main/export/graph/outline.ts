import { groupBy } from '../../../src-shared/collections';
import { nameOfBox } from '../../../src-shared/graph/box-tree';
import type { ViewEdge } from '../../../src-shared/graph/bundles';
import { printable } from '../../../src-shared/graph/text';
import type { View, ViewBox } from '../../../src-shared/graph/view';

/** What the formats that other programs lay out have in common. */
export class Outline {
  private readonly ids: Map<string, string>;
  private readonly children: Map<string | undefined, ViewBox[]>;

  constructor(view: View) {
    this.ids = new Map(view.boxes.map(({ id }, index) => [id, `n${index}`]));
    this.children = groupBy(view.boxes, ({ parent }) => parent);
  }

  /** A name that needs no quoting. */
  nameOf(box: string): string {
    return this.ids.get(box) ?? '';
  }

  /** The lines for every box, indented by nesting. `write` gets the lines of an open box's contents. */
  lines(write: (box: ViewBox, contents: string[]) => string[], parent?: string): string[] {
    return (this.children.get(parent) ?? [])
      .flatMap((box) => write(box, this.lines(write, box.id)))
      .map((line) => `  ${line}`);
  }
}

export function boxLabel(box: ViewBox): string {
  const { open, size, mark, isFocus } = box;
  const details = [!open && size > 0 && `${size} inside`, mark, isFocus && 'focus']
    .filter(Boolean)
    .join(', ');
  return printable(`${nameOfBox(box)}${details && ` (${details})`}`);
}

export function edgeLabel({ refresh, kind, mark, step, count }: ViewEdge): string {
  const words = [
    mark === 'cycle' ? `step ${step}` : mark,
    // A cycle's step may lead from a resource out to its container.
    kind === 'containment' && (mark === 'cycle' ? 'containment' : 'contains'),
    refresh && 'refresh',
    count > 1 && `×${count}`,
  ];
  return words.filter(Boolean).join(', ');
}
