/** The sentence that states a problem. `analysis/problems/` explains it further, where that is asked for. */
import { closestName, didYouMean } from '../../src-shared/closest-name';
import { lineOf } from '../language';
import { puppetLiteral } from '../values';
import type { Declarable, FactsOf, ProblemFacts, UnknownName } from './model';

export function headlineOf(facts: ProblemFacts): string {
  const sentence = sentenceOf(facts);
  return 'whyIgnored' in facts && facts.whyIgnored ? `${sentence} ${facts.whyIgnored}` : sentence;
}

/** What an error says of a name that was not found: why, or else what may have been meant. */
export const hintsFor = (
  name: string,
  whyIgnored: string | undefined,
  candidates: () => string[],
): Omit<UnknownName, 'name'> =>
  whyIgnored ? { whyIgnored } : { suggestion: closestName(name, candidates()) };

function sentenceOf(facts: ProblemFacts): string {
  switch (facts.code) {
    case 'duplicate-declaration':
      return duplicate(facts);
    case 'invalid-override':
      return invalidOverride(facts);
    case 'missing-dependency':
      return `Could not find resource '${facts.reference}' for this relationship.`;
    case 'unrealized-resource':
      return `Failed to realize ${facts.reference}: nothing declares it, not even as a virtual resource.`;
    case 'unknown-variable':
      return unknownVariable(facts);
    case 'unknown-class':
      return unknownClass(facts);
    case 'unknown-type':
      return unknownType(facts);
    case 'unknown-function':
      return `Unknown function '${facts.name}'.${didYouMean(facts.suggestion)}`;
    case 'unknown-parameter':
      return `${facts.resource?.ref ?? 'The template'} has no parameter named '${facts.name}'.${didYouMean(facts.suggestion)}`;
    case 'bare-name-in-template':
      return `The template reads '${facts.name}' as a bare name.`;
    default:
      return facts.message;
  }
}

function duplicate({ first, second, key }: FactsOf<'duplicate-declaration'>): string {
  const earlier = first.declaration.span;
  const where = earlier ? ` at ${earlier.source.path}:${lineOf(earlier)}` : '';
  if (!key) return `Duplicate declaration: ${second.ref} is already declared${where}.`;
  const shared = key.filter((part) => part !== null).map(puppetLiteral);
  return `Duplicate declaration: ${second.ref} and ${first.ref}, declared${where}, are both named ${shared.join(', ')}.`;
}

const describe = ({ kind, name }: Declarable): string =>
  name === '' ? 'the main manifest' : `the ${kind} '${name}'`;

function invalidOverride(facts: FactsOf<'invalid-override'>): string {
  switch (facts.because) {
    case 'no-target':
      return `Could not find ${facts.override.target} for overriding: nothing declares it.`;
    case 'not-a-subclass':
      return `Only subclasses can override parameters: ${facts.resource.ref} belongs to ${describe(facts.resource.declaration.source)}.`;
    case 'already-set':
      return `Parameter '${facts.attempt.name}' is already set on ${facts.resource.ref} by ${describe(facts.current.source)}.`;
  }
}

function unknownVariable(facts: FactsOf<'unknown-variable'>): string {
  if (facts.readBy === 'hiera') return facts.message;
  const { name, unevaluatedClass, suggestion } = facts;
  const why =
    unevaluatedClass === undefined
      ? didYouMean(suggestion && `$${suggestion}`)
      : ` The class ${unevaluatedClass} has not been evaluated at this point.`;
  return `Unknown variable $${name}.${why}`;
}

function unknownClass({ name, suggestion, isDefine, parentOf }: FactsOf<'unknown-class'>): string {
  if (parentOf !== undefined) return undefinedParent(parentOf, name);
  const hint = isDefine ? ` That is a define: declare it as "${name} { 'title': }".` : didYouMean(suggestion);
  return `Could not find class '${name}'.${hint}`;
}

export const undefinedParent = (child: string, parent: string): string =>
  `The parent of '${child}', '${parent}', is not defined.`;

function unknownType({ name, suggestion, isClass, mayBeDataType }: FactsOf<'unknown-type'>): string {
  const hint = isClass
    ? ` That is a class: use "include ${name}" or "class { '${name}': }".`
    : didYouMean(suggestion);
  return mayBeDataType
    ? `There is no data type or resource type named ${name}.${hint}`
    : `Unknown resource type '${name}'.${hint}`;
}
