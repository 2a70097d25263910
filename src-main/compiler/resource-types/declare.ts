import type { PuppetVersion } from '../../../src-shared/catalog';
import type { Value } from '../../values';
import type { Attribute, ResourceType } from './resource-type';

export interface AttributeSpec {
  readonly doc: string;
  readonly values?: readonly string[];
  /** The first release that has the attribute. */
  readonly since?: PuppetVersion;
}

/** A type that Catwalk knows without running any Ruby. */
export interface TypeSpec {
  readonly name: string;
  readonly doc: string;
  /** A string is the documentation of an attribute that has no fixed words. */
  readonly attributes: Readonly<Record<string, string | AttributeSpec>>;
  /** By default, `name` alone. */
  readonly key?: readonly string[];
  readonly isomorphic?: false;
  readonly parseTitle?: (title: string) => Readonly<Record<string, string>> | undefined;
}

export const choice = (doc: string, ...values: string[]): AttributeSpec => ({ doc, values });

export const flag = (doc: string): AttributeSpec => choice(doc, 'true', 'false');

export const since = (version: PuppetVersion, attribute: string | AttributeSpec): AttributeSpec => ({
  ...asSpec(attribute),
  since: version,
});

export const presence = (thing: string): AttributeSpec =>
  choice(`Whether the ${thing} should exist.`, 'present', 'absent');

/** `builtIn` is separated by spaces. Modules may add more. */
export const provider = (builtIn: string): AttributeSpec =>
  choice('The backend that does the work. The agent normally chooses it.', ...builtIn.split(' '));

/** Attributes that are passed on as they are, under names that the managed software chose. */
export const passedOn = (names: string, doc: (name: string) => string): Record<string, string> =>
  Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name) => [name, doc(name)]),
  );

const asSpec = (attribute: string | AttributeSpec): AttributeSpec =>
  typeof attribute === 'string' ? { doc: attribute } : attribute;

export function declareType(spec: TypeSpec, origin: 'core' | 'bundled', puppet: PuppetVersion): ResourceType {
  const keyAttributes = spec.key ?? ['name'];
  const attributes = new Map<string, Attribute>();
  for (const [name, given] of Object.entries(spec.attributes)) {
    const { doc, values, since: first = '3' } = asSpec(given);
    if (first > puppet) continue;
    attributes.set(name, { name, doc, values });
  }

  const parseTitle = (title: string): Map<string, Value> | undefined => {
    const implied = new Map<string, Value>();
    if (!spec.parseTitle) return implied.set(keyAttributes[0] ?? 'name', title);
    const parsed = spec.parseTitle(title);
    for (const name in parsed) implied.set(name, parsed[name] ?? null);
    return parsed && implied;
  };
  return {
    name: spec.name,
    doc: spec.doc,
    origin,
    attributes,
    keyAttributes,
    isomorphic: spec.isomorphic ?? true,
    parseTitle,
  };
}
