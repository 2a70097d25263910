/** A catalog as the forecasts ask about it. */
import { groupBy } from '../../../src-shared/collections';
import { once } from '../../../src-shared/once';
import type { Compilation } from '../../compiler/model';
import type { Value } from '../../values';
import { osFamilyOf } from '../catalog';
import { Mounts } from '../files/mounts';
import type { OrderGraph, OrderNode } from '../graph/graph';
import { ancestorsOf, cleanPath, isAbsolutePath } from '../types/file-paths';
import { flatten } from '../types/instance';

/** One value or many, unwrapped. What is deferred is left out. */
export const valuesOf = ({ parameters }: OrderNode, attribute: string): Value[] =>
  flatten(parameters.get(attribute));

export function textOf(node: OrderNode, attribute: string): string | undefined {
  const [value] = valuesOf(node, attribute);
  return value === undefined || typeof value === 'object' ? undefined : String(value);
}

export const isOn = (node: OrderNode, attribute: string): boolean =>
  ['true', 'yes', 'inf'].includes(textOf(node, attribute) ?? '');

export const isOff = (node: OrderNode, attribute: string): boolean =>
  ['false', 'no'].includes(textOf(node, attribute) ?? '');

export const isAbsent = (node: OrderNode): boolean =>
  ['absent', 'purged', 'false'].includes(textOf(node, 'ensure') ?? '');

export const nameOf = (node: OrderNode): string => textOf(node, 'name') ?? node.title;

/** It may change the machine. */
export const acts = (node: OrderNode): boolean => !isOn(node, 'noop') && textOf(node, 'schedule') !== 'never';

export class Outlook {
  readonly osFamily: string;
  readonly mounts: Mounts;
  private readonly byType: ReadonlyMap<string, readonly OrderNode[]>;
  /** When the agent visits each vertex, by its index. */
  private readonly turns = once(() => {
    const turns = new Array<number>(this.graph.vertices.length);
    this.graph.runOrder().forEach(({ index }, turn) => (turns[index] = turn));
    return turns;
  });

  constructor(
    readonly compilation: Compilation,
    readonly graph: OrderGraph,
  ) {
    this.osFamily = osFamilyOf(compilation);
    this.mounts = new Mounts(compilation.tree, compilation.settings, compilation.node.name);
    this.byType = groupBy(graph.nodes, ({ type }) => type);
  }

  get onWindows(): boolean {
    return this.osFamily === 'windows';
  }

  all(type: string): readonly OrderNode[] {
    return this.byType.get(type) ?? [];
  }

  acting(type: string): OrderNode[] {
    return this.all(type).filter(acts);
  }

  /** Undefined unless it is an absolute path. */
  clean(path: string | undefined): string | undefined {
    return path && isAbsolutePath(path, this.onWindows) ? cleanPath(path, this.onWindows) : undefined;
  }

  /** Of a File, or of the file that concat assembles. */
  pathOf(file: OrderNode): string | undefined {
    const isKnown = !file.parameters.has('path') || textOf(file, 'path') !== undefined;
    return isKnown ? this.clean(textOf(file, 'path') ?? nameOf(file)) : undefined;
  }

  fileAt(path: string): OrderNode | undefined {
    return this.graph.find('file', path);
  }

  /** The nearest managed path above this one. */
  above(path: string): { file: OrderNode; path: string } | undefined {
    for (const ancestor of ancestorsOf(path)) {
      const file = this.fileAt(ancestor);
      if (file) return { file, path: ancestor };
    }
    return undefined;
  }

  /** In the order that the agent would really take, by relationships or for want of them. False behind a cycle. */
  runsBefore(one: OrderNode, other: OrderNode): boolean {
    const turns = this.turns();
    return (turns[one.end.index] ?? Infinity) < (turns[other.start.index] ?? -1);
  }
}
