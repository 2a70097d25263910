import type { PuppetVersion } from '../../../src-shared/catalog';
import type { ResourceType } from '../../compiler/builtins';
import { Deferred, isArray, isHash, isRich, Sensitive, type Value } from '../../values';
import type { AgentCatalog, AgentResource } from '../catalog';
import type { AutomaticRelationship } from './view';

/** A resource as its type's rules read it: with what its title implies, and with secrets unwrapped. */
export class Instance {
  readonly #implied: ReadonlyMap<string, Value> | undefined;

  constructor(
    readonly type: ResourceType,
    readonly resource: AgentResource,
    readonly catalog: AgentCatalog,
  ) {
    this.#implied = type.parseTitle(resource.title);
  }

  get typeName(): string {
    return this.type.name;
  }

  get puppet(): PuppetVersion {
    return this.catalog.puppet;
  }

  get onWindows(): boolean {
    return this.catalog.osFamily === 'windows';
  }

  /** The fixed words that the type lists for the attribute. */
  wordsOf(attribute: string): readonly string[] {
    return this.type.attributes.get(attribute)?.values ?? [];
  }

  has(attribute: string): boolean {
    return this.#given(attribute) !== undefined;
  }

  /** Undefined if it is not set, or is deferred and so not known before the run. */
  get(attribute: string): Value | undefined {
    return plain(this.#given(attribute));
  }

  /** One value or many, as a flat list. */
  list(attribute: string): Value[] {
    return flatten(this.get(attribute));
  }

  /** The elements that are strings or numbers, as text. */
  texts(attribute: string): string[] {
    return this.list(attribute)
      .filter((value) => typeof value === 'string' || typeof value === 'bigint')
      .map(String);
  }

  text(attribute: string): string | undefined {
    return this.texts(attribute)[0];
  }

  /** For messages: one of the attribute's values. Like Puppet, it shows no password, be it Sensitive or not. */
  show(attribute: string, value: Value): string {
    if (attribute.endsWith('password')) return '[redacted]';
    if (typeof value === 'string') return `'${value}'`;
    return isHash(value) ? '{…}' : isRich(value) ? `(a ${value.kind})` : String(value);
  }

  /** An automatic requirement of each resource of `type` that the attribute names. */
  requires(type: string, attribute: string, reason: string): AutomaticRelationship[] {
    return this.texts(attribute).map((name) => ({ kind: 'require', type, name, reason, attribute }));
  }

  #given(attribute: string): Value | undefined {
    const { parameters } = this.resource;
    const keys = this.type.keyAttributes;
    const byName = attribute === keys[0] && keys.length === 1 ? parameters.get('name') : undefined;
    return byName ?? parameters.get(attribute) ?? this.#implied?.get(attribute);
  }
}

function plain(value: Value | undefined): Value | undefined {
  const unwrapped = value instanceof Sensitive ? value.value : value;
  return unwrapped === null || unwrapped instanceof Deferred ? undefined : unwrapped;
}

export function flatten(given: Value | undefined): Value[] {
  const value = plain(given);
  if (value === undefined) return [];
  return isArray(value) ? value.flatMap(flatten) : [value];
}
