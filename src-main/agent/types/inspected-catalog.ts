import type { TypeCode, TypeRequest } from '../../compiler/builtins';
import { malformed, type Fields } from '../../ruby/sandbox';
import { PuppetHash, Sensitive, type Value } from '../../values';
import type { AgentCatalog, AgentResource } from '../catalog';

/** Names and values in turn. The agent takes the wrapper off a sensitive parameter before the type sees it. */
export function valuesOnAgent({ parameters }: AgentResource): Value[] {
  const values: Value[] = [];
  parameters.forEach((value, name) => values.push(name, value instanceof Sensitive ? value.value : value));
  return values;
}

/** The agent's catalog as module types see it. They know a resource by its position. */
export class InspectedCatalog {
  /**
   * The latest inspection asked about the machine, perhaps for a resource that it only looked into. Each of those is
   * then built again in its turn, so that it has its own doubts.
   */
  hadDoubts = false;
  private readonly positions: ReadonlyMap<AgentResource, number>;

  constructor(private readonly catalog: AgentCatalog) {
    this.positions = new Map(catalog.resources.map((resource, position) => [resource, position]));
  }

  positionOf(resource: AgentResource): number {
    return this.positions.get(resource) ?? -1;
  }

  /** All that a type's code may ask about the catalog. */
  answersFor(code: TypeCode): TypeRequest['answers'] {
    return new Map<string, (fields: Fields) => Value>([
      ['agent-find', (fields) => this.find(fields.string(), fields.string())],
      ['agent-types', () => this.types(code)],
      ['agent-resources', (fields) => this.resourcesOf(new Set(fields.strings()))],
      ['agent-resource', (fields) => this.resourceAt(Number(fields.integer()))],
    ]);
  }

  private find(type: string, name: string): Value {
    const found = this.catalog.find(type, name);
    return found ? [BigInt(this.positionOf(found)), found.type, found.title] : null;
  }

  /** Each type in the catalog, and whether it is a native one. */
  private types(code: TypeCode): Value {
    const types = new Set(this.catalog.resources.map(({ type }) => type));
    return new PuppetHash([...types].map((type) => [type, code.isNative(type)]));
  }

  private resourcesOf(types: ReadonlySet<string>): Value {
    return this.catalog.resources.flatMap(({ type, title }, position) =>
      types.has(type) ? [[BigInt(position), type, title]] : [],
    );
  }

  private resourceAt(position: number): Value {
    const resource = this.catalog.resources[position];
    if (!resource) throw malformed('an unknown resource');
    return [valuesOnAgent(resource), [...resource.tags]];
  }
}
