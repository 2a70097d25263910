import { acceptsAttribute } from '../../compiler/builtins';
import { isArray, Sensitive, type Value } from '../../values';
import { anything, type Check, knownProvider, oneOf } from './checks';
import type { Instance } from './instance';
import { metaparameterErrors } from './metaparameters';
import type { AgentError, AgentView, AutomaticRelationship, GeneratedResource } from './view';

/** The agent's half of a type that Catwalk knows without running any Ruby. */
export interface TypeRules {
  /** By attribute. One that has fixed words and no check here takes only those words. */
  readonly checks?: Readonly<Record<string, Check>>;
  /** Lists whose elements the type takes apart as text. The agent unwraps only a whole value. */
  readonly textLists?: readonly string[];
  readonly refreshable?: (resource: Instance) => boolean;
  readonly mungedKey?: (resource: Instance) => Value[] | undefined;
  /** Rules that span several attributes. */
  readonly validate?: (resource: Instance) => Iterable<AgentError>;
  readonly automatic?: (resource: Instance) => Iterable<AutomaticRelationship>;
  readonly generated?: (resource: Instance) => Iterable<GeneratedResource>;
}

export const always = (): boolean => true;

function usualCheck(attribute: string, words: readonly string[] | undefined): Check {
  if (attribute === 'provider') return knownProvider;
  return words ? oneOf(words) : anything;
}

function auditErrors(resource: Instance): AgentError[] {
  const audited = resource.texts('audit');
  if (audited.length === 1 && audited[0] === 'all') return [];
  return audited
    .filter((name) => !acceptsAttribute(resource.type, name))
    .map((name) => ({
      attribute: 'audit',
      message: `audit ${resource.show('audit', name)} is no attribute of a ${resource.typeName}`,
    }));
}

const wrappedElements = ({ textLists = [] }: TypeRules, resource: Instance): AgentError[] =>
  textLists.flatMap((attribute) => {
    const list = resource.get(attribute) ?? null;
    return isArray(list) && list.some((each) => each instanceof Sensitive)
      ? { attribute, message: `${attribute} has a Sensitive element; only the whole list can be Sensitive` }
      : [];
  });

export function applyRules(rules: TypeRules, resource: Instance): AgentView {
  const errors = [
    ...metaparameterErrors(resource.resource),
    ...auditErrors(resource),
    ...wrappedElements(rules, resource),
  ];
  for (const [attribute, { values }] of resource.type.attributes) {
    if (!resource.has(attribute)) continue;
    const check = rules.checks?.[attribute] ?? usualCheck(attribute, values);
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
  if (errors.every(({ code }) => code === 'unsupported')) errors.push(...(rules.validate?.(resource) ?? []));
  return {
    errors,
    automatic: [...(rules.automatic?.(resource) ?? [])],
    generated: [...(rules.generated?.(resource) ?? [])],
    refreshable: rules.refreshable?.(resource) ?? false,
  };
}
