import type { Diagnostic } from '../../../src-shared/diagnostic';
import type {
  Assignment,
  AssignmentCause,
  Declarable,
  FactsOf,
  Problem,
  Resource,
} from '../../compiler/model';
import { isRelationshipParameter } from '../../compiler/builtins';
import { puppetLiteral } from '../../values';
import type { Evidence, Explained } from '../finding';
import { declarationLines, reachedThrough } from '../explain/chain';
import { type Clash, compareOverrides, describeVerdict } from '../explain/declaration-comparison';
import { describeAssignment } from '../explain/sources';
import { at } from '../explain/wording';
import { textOf } from '../../language';
import { type Candidate, replace } from '../fixes/candidate';
import { appending } from '../fixes/editing';
import { elaborated, explainByAbsence } from './plain';

type InvalidOverride = Problem & FactsOf<'invalid-override'>;

export function explainOverride(problem: InvalidOverride, evidence: Evidence): Explained {
  switch (problem.because) {
    case 'no-target':
      return explainByAbsence(problem, problem.override.target, evidence);
    case 'not-a-subclass':
      return elaborated(problem, explainIllegalOverride(problem));
    case 'already-set':
      return elaborated(problem, explainClash(problem, evidence));
  }
}

const nameOfSource = ({ kind, name }: Declarable): string =>
  name === '' ? 'the main manifest' : `${kind} ${name}`;

export const collectorFor = ({ type, title }: Pick<Resource, 'type' | 'title'>): string =>
  `${type} <| title == ${puppetLiteral(title)} |>`;

function legalWays(resource: Resource): string {
  const owner = resource.declaration.source;
  const ways = [
    `change the declaration in ${nameOfSource(owner)}, or give it a parameter`,
    ...(owner.kind === 'class' && owner.name !== ''
      ? [`override it in a class that \`inherits ${owner.name}\``]
      : []),
    `or use a collector, which may override from anywhere: \`${collectorFor(resource)} { … }\``,
  ];
  return `The legal ways: ${ways.join('; ')}.`;
}

function explainIllegalOverride({
  resource,
  override,
}: Extract<InvalidOverride, { because: 'not-a-subclass' }>): Partial<Diagnostic> {
  const owner = nameOfSource(resource.declaration.source);
  return {
    message: `Only subclasses can override parameters: ${resource.ref} belongs to ${owner}, and ${nameOfSource(override.source)} does not inherit from it`,
    related: [
      ...declarationLines(resource, `${owner} declares ${resource.ref}`),
      ...reachedThrough(override.container),
    ],
    notes: [legalWays(resource)],
    resources: [resource.ref],
  };
}

const SETTERS: Partial<Record<AssignmentCause, string>> = {
  default: 'resource default',
  override: 'override',
  collector: 'collector',
};

function howSet(assignment: Assignment): string {
  const setter = SETTERS[assignment.cause];
  return setter
    ? `set by the ${setter} in ${nameOfSource(assignment.source)}`
    : describeAssignment(assignment).message;
}

function explainClash(clash: Clash, evidence: Evidence): Partial<Diagnostic> {
  const { resource, override, current, attempt } = clash;
  const compared = compareOverrides(clash, evidence);
  const earlier = resource.overrides.find((each) => each !== override && each.source === current.source);
  const rule =
    current.source === override.source
      ? `Within one class, an override may add attributes but not change those that are set${isRelationshipParameter(attempt.name) ? '; an arrow adds a relationship to any resource' : ''}.`
      : `Only a subclass of ${nameOfSource(current.source)} may replace what that has set, and ${nameOfSource(override.source)} is not one.`;
  return {
    message: `Parameter '${attempt.name}' is already set on ${resource.ref} by ${nameOfSource(current.source)}; ${current.source === override.source ? 'it' : nameOfSource(override.source)} cannot set it again`,
    related: [
      {
        ...describeAssignment(current),
        message: `first, ${current.name} is ${howSet(current)}`,
      },
      ...reachedThrough(earlier?.container ?? resource.declaration.container, 'on the way to the first, '),
      { ...at(attempt.span ?? override.syntax), message: `second, this override sets ${attempt.name}` },
      ...reachedThrough(override.container, 'on the way to the second, '),
    ],
    notes: [rule, describeVerdict(compared), legalWays(resource)],
    resources: [resource.ref],
    verdict: compared.verdict,
    comparison: compared.comparison,
  };
}

export function overrideCandidates(problem: InvalidOverride): Candidate[] {
  const { syntax } = problem.override;
  const target = syntax.kind === 'resource-override' ? syntax.target : undefined;
  if (problem.because === 'no-target' || target?.kind !== 'access') return [];
  // A relationship that the override would replace must be kept.
  const clashing =
    problem.because === 'already-set' && isRelationshipParameter(problem.attempt.name) && problem.attempt;
  const query = target.keys.map((key) => `title == ${textOf(key)}`).join(' or ');
  return [
    {
      title: 'Make the override a collector',
      note: 'A collector may change a resource from anywhere, and the last one to run wins. It also realizes a virtual resource.',
      changes: [
        replace(target, `${textOf(target.target)} <| ${query} |>`),
        ...(clashing ? appending(clashing) : []),
      ],
      cost: 2,
    },
  ];
}
