import { remembered } from '../../../src-shared/collections';
import type { ResourceType } from '../../compiler/builtins';
import { type Compilation, parseReference } from '../../compiler/model';
import { interpolate, isArray, Sensitive, type Value } from '../../values';
import type { OrderNode } from './graph';

interface Table {
  readonly nativeType: ResourceType;
  readonly nodes: Map<string, OrderNode>;
}

function partText(part: Value): string {
  if (part instanceof Sensitive) return partText(part.value);
  return part === null ? '\u0001' : interpolate(part);
}

/** A key of one part reads the same as a title, and so shares the table with titles and aliases. */
const keyText = (key: readonly Value[]): string =>
  key.length === 1 && typeof key[0] === 'string' ? key[0] : key.flat().map(partText).join('\0');

/** The key attributes' values, sorted by attribute name. */
export function keyOf(type: ResourceType, title: string, parameters?: ReadonlyMap<string, Value>): Value[] {
  const implied = type.parseTitle(title);
  const named = type.keyAttributes.length === 1 ? parameters?.get('name') : undefined;
  const names = type.keyAttributes.length === 1 ? type.keyAttributes : type.keyAttributes.toSorted();
  return names.map((name) => named ?? parameters?.get(name) ?? implied?.get(name) ?? null);
}

/** The names under which the agent finds resources. They differ from the compiler's once values are munged. */
export class Names {
  private readonly byRef = new Map<string, OrderNode>();
  private readonly tables = new Map<string, Table>();
  private readonly tableName = remembered((type: string) => type.toLowerCase().replace(/^::/, ''));

  constructor(private readonly compilation: Compilation) {}

  add(node: OrderNode, nativeType: ResourceType | undefined): void {
    this.byRef.set(node.ref, node);
    const name = this.tableName(node.type);
    if (nativeType && !this.tables.has(name)) this.tables.set(name, { nativeType, nodes: new Map() });
    this.tables.get(name)?.nodes.set(node.title, node);
  }

  addAliases(node: OrderNode): void {
    // A type with an attribute of that name, as Nagios's have, gives it another meaning.
    if (node.resource.nativeType?.attributes.has('alias')) return;
    const aliases = node.parameters.get('alias') ?? [];
    for (const alias of isArray(aliases) ? aliases : [aliases]) this.claim(node, [alias]);
  }

  /** Gives the other resource that already has this key, if there is one. */
  claim(node: OrderNode, key: readonly Value[]): OrderNode | undefined {
    const nodes = this.tables.get(this.tableName(node.type))?.nodes;
    if (!nodes || key.every((part) => part === null)) return undefined;
    const text = keyText(key);
    const holder = nodes.get(text);
    if (!holder) nodes.set(text, node);
    return holder === node ? undefined : holder;
  }

  withRef(ref: string): OrderNode | undefined {
    return this.byRef.get(ref);
  }

  nativeType(type: string): ResourceType | undefined {
    return this.tables.get(this.tableName(type))?.nativeType;
  }

  find(type: string, name: string): OrderNode | undefined {
    const table = this.tables.get(this.tableName(type));
    if (table) return table.nodes.get(name) ?? table.nodes.get(keyText(keyOf(table.nativeType, name)));
    const container = this.compilation.find(type, name);
    return container && this.byRef.get(container.ref);
  }

  findReference(reference: string): OrderNode | undefined {
    const exact = this.byRef.get(reference);
    const parts = exact ? undefined : parseReference(reference);
    return parts ? this.find(parts.type, parts.title) : exact;
  }
}
