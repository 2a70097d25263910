import type { PuppetVersion } from '../../../src-shared/catalog';
import type { Value } from '../../values/value';
import { type Check, faultUnless, oneOf } from './checks';
import { Instance } from './instance';
import { metaparameterErrors, METAPARAMETERS } from './metaparameters';
import type {
  AgentCatalog,
  AgentError,
  AgentResource,
  AgentView,
  Attribute,
  AutomaticRelationship,
  GeneratedResource,
  ResourceType,
} from './resource-type';

export interface AttributeSpec {
  readonly doc: string;
  /** The only legal values, unless there is a `check`: then they are suggestions. */
  readonly values?: readonly string[];
  readonly check?: Check;
  /** The first release that has the attribute. */
  readonly since?: PuppetVersion;
}

/** A type that Catwalk knows without running any Ruby. */
export interface TypeSpec {
  readonly name: string;
  readonly doc: string;
  /** A string stands for an attribute that takes anything, and is its documentation. */
  readonly attributes: Readonly<Record<string, string | AttributeSpec>>;
  /** By default, `name` alone. */
  readonly key?: readonly string[];
  readonly isomorphic?: false;
  readonly refreshable?: (resource: Instance) => boolean;
  readonly parseTitle?: (title: string) => Readonly<Record<string, string>> | undefined;
  readonly mungedKey?: (resource: Instance) => Value[];
  /** Rules that span several attributes. */
  readonly validate?: (resource: Instance) => Iterable<AgentError>;
  readonly automatic?: (resource: Instance) => Iterable<AutomaticRelationship>;
  readonly generated?: (resource: Instance) => Iterable<GeneratedResource>;
}

export const always = (): boolean => true;

export const choice = (doc: string, ...values: string[]): AttributeSpec => ({ doc, values });

export const checked = (doc: string, check: Check): AttributeSpec => ({ doc, check });

/** Takes `true` and `false`, and nothing else. */
export const flag = (doc: string): AttributeSpec => choice(doc, 'true', 'false');

/** Takes `yes` and `no` as well, in any case. */
export const yesOrNo = (doc: string): AttributeSpec => ({
  ...flag(doc),
  check: (value) => (/^(true|false|yes|no)$/i.test(String(value)) ? undefined : 'must be true or false'),
});

export const since = (version: PuppetVersion, attribute: string | AttributeSpec): AttributeSpec => ({
  ...asSpec(attribute),
  since: version,
});

export const presence = (thing: string): AttributeSpec =>
  choice(`Whether the ${thing} should exist.`, 'present', 'absent');

/** `builtIn` is separated by spaces. Modules may add more. */
export function provider(builtIn: string): AttributeSpec {
  const values = builtIn.split(' ');
  return {
    doc: 'The backend that does the work. The agent normally chooses it.',
    values,
    check: (value, resource) =>
      faultUnless(
        values.includes(String(value)) ||
          resource.catalog.hasModuleProvider(resource.typeName, String(value)),
        'is no provider that Puppet or a module on the path has',
      ),
  };
}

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
  const checks = new Map<string, Check>();
  for (const [name, given] of Object.entries(spec.attributes)) {
    const { doc, values, check, since: first = '3' } = asSpec(given);
    if (first > puppet) continue;
    attributes.set(name, { name, doc, values });
    if (check ?? values) checks.set(name, check ?? oneOf(values ?? []));
  }

  const parseTitle = (title: string): Map<string, Value> | undefined => {
    const implied = new Map<string, Value>();
    if (!spec.parseTitle) return implied.set(keyAttributes[0] ?? 'name', title);
    const parsed = spec.parseTitle(title);
    for (const name in parsed) implied.set(name, parsed[name] ?? null);
    return parsed && implied;
  };
  const type: ResourceType = {
    name: spec.name,
    doc: spec.doc,
    origin,
    attributes,
    keyAttributes,
    isomorphic: spec.isomorphic ?? true,
    parseTitle,
    mungedKey: (resource, catalog) => spec.mungedKey?.(new Instance(type, resource, catalog)),
    agent: {
      inspect: (resources: readonly AgentResource[], catalog: AgentCatalog) =>
        resources.map((resource) => inspect(spec, checks, new Instance(type, resource, catalog))),
    },
  };
  return type;
}

function auditErrors({ attributes }: TypeSpec, resource: Instance): AgentError[] {
  const audited = resource.texts('audit');
  if (audited.length === 1 && audited[0] === 'all') return [];
  return audited
    .filter((name) => name !== 'name' && !Object.hasOwn(attributes, name) && !METAPARAMETERS.has(name))
    .map((name) => ({
      attribute: 'audit',
      message: `audit ${resource.show('audit', name)} is no attribute of a ${resource.typeName}`,
    }));
}

function inspect(spec: TypeSpec, checks: ReadonlyMap<string, Check>, resource: Instance): AgentView {
  const errors = [...metaparameterErrors(resource.resource), ...auditErrors(spec, resource)];
  for (const [attribute, check] of checks) {
    if (!resource.has(attribute)) continue;
    for (const value of resource.list(attribute)) {
      const fault = check(value, resource);
      if (!fault) continue;
      const subject = `${attribute} ${resource.show(attribute, value)}`;
      if (typeof fault === 'string') errors.push({ attribute, message: `${subject} ${fault}` });
      else
        errors.push({
          attribute,
          code: 'unsupported',
          message: `${subject} is unchecked, as ${fault.because}.`,
        });
    }
  }
  if (errors.every(({ code }) => code === 'unsupported')) errors.push(...(spec.validate?.(resource) ?? []));
  return {
    errors,
    automatic: [...(spec.automatic?.(resource) ?? [])],
    generated: [...(spec.generated?.(resource) ?? [])],
    refreshable: spec.refreshable?.(resource) ?? false,
  };
}
