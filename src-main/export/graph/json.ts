import type { View } from '../../../src-shared/graph/view';

export function writeGraphJson({ node, partial, incomplete, boxes, edges, cycles }: View): string {
  const document = {
    version: 1,
    node,
    partial,
    incomplete,
    boxes: boxes.map(({ id, kind, parent, open, size, mark, resource }) => ({
      id,
      kind,
      parent,
      open,
      size,
      mark,
      file: resource?.file,
      line: resource?.line,
    })),
    edges: edges.map(({ from, to, kind, refresh, mark, members }) => ({
      from,
      to,
      kind,
      refresh,
      mark,
      relationships: members,
    })),
    cycles,
  };
  return `${JSON.stringify(document)}\n`;
}
