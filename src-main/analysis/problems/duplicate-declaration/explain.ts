import type { Diagnostic, Related } from '../../../../src-shared/diagnostic';
import { shorten } from '../../../../src-shared/wording';
import type { FactsOf, History, Problem, Resource } from '../../../compiler/model';
import { placeOf } from '../../../language';
import type { Evidence, Explained } from '../../finding';
import {
  declarationLines,
  declaredAt,
  describeDeclaration,
  nameOf,
  reachedThrough,
} from '../../explain/chain';
import { compareDeclarations, describeVerdict } from '../../explain/declaration-comparison';

import { at, cite, showValue } from '../../explain/wording';
import { isUnsetRead, type UnsetRead } from '../../unknown-names';

export type Duplicate = FactsOf<'duplicate-declaration'>;

/** Two resources that the compiler tells apart, and the agent does not. */
export type AgentDuplicate = Duplicate & { readonly severity: 'error' };

export const findClashes = ({ graph }: Evidence): AgentDuplicate[] =>
  graph.clashes.map(({ first, second, key }) => ({
    severity: 'error',
    code: 'duplicate-declaration',
    first: first.resource,
    second: second.resource,
    key,
  }));

/** The `defined()` that let the first declaration through. */
export function earlyGuard(
  { first }: Duplicate,
  { compilation }: Evidence,
): History['failedGuards'][number] | undefined {
  return compilation.history.failedGuards.find(
    ({ ref, container }) =>
      container === first.declaration.container && compilation.findReference(ref) === first,
  );
}

/** Reads of unset variables inside the resource's title. */
export function unsetInTitle({ declaration }: Resource, { compilation }: Evidence): (Problem & UnsetRead)[] {
  const title = declaration.syntax?.body.title;
  return compilation.problems
    .filter(isUnsetRead)
    .filter(
      ({ span }) => span.source === title?.source && span.start >= title.start && span.end <= title.end,
    );
}

function headline({ first, second, key }: Duplicate): string {
  const where = cite(declaredAt(first));
  if (first.ref === second.ref) return `Duplicate declaration: ${first.ref} is already declared${where}`;
  const shared = key?.filter((part) => part !== null).map((part) => shorten(showValue(part), 80));
  const by = shared ? `both manage ${shared.join(', ')}` : 'are one thing';
  return `Duplicate declaration: ${second.ref} and ${first.ref}${where} ${by}`;
}

function causes(duplicate: Duplicate, evidence: Evidence): { notes: string[]; related: Related[] } {
  const { first, second } = duplicate;
  const notes: string[] = [];
  const related: Related[] = [];
  if (first.ref !== second.ref)
    notes.push('Their titles differ, but Puppet also tells resources apart by name, path and alias.');
  if (first.type === 'Class' && first.declaration.form !== 'resource') {
    notes.push(
      `A class is evaluated when it is first named, so ${first.ref} already has its parameters when \`class { … }\` gives them. ` +
        'Declare it before anything includes it, or put its parameters in Hiera and include it everywhere.',
    );
  } else if (first.declaration.span === second.declaration.span) {
    const [one, other] = [first, second].map(({ declaration }) => nameOf(declaration.container));
    const runs = one === other ? `twice in ${one}` : `once for ${one} and again for ${other}`;
    notes.push(`This one declaration runs ${runs}, and comes to the same resource both times.`);
  }
  const guard = earlyGuard(duplicate, evidence);
  if (guard) {
    related.push({
      ...placeOf(guard.span),
      message: 'this guard ran before the second declaration, and found nothing',
    });
    notes.push(
      '`defined()` sees only what has been evaluated so far. It helps only in the declaration that comes second.',
    );
  }
  for (const { place, message } of [first, second].flatMap((resource) => unsetInTitle(resource, evidence))) {
    related.push({ ...place, message: `the title has a gap here: ${message}` });
  }
  return { notes, related };
}

export function explainDuplicate(
  duplicate: AgentDuplicate | (Problem & Duplicate),
  evidence: Evidence,
): Explained {
  const fromCompiler = 'place' in duplicate ? duplicate : undefined;
  const { first, second } = duplicate;
  const compared = compareDeclarations(first, second, evidence);
  const { notes, related } = causes(duplicate, evidence);
  const diagnostic: Diagnostic = {
    severity: 'error',
    code: 'duplicate-declaration',
    message: headline(duplicate),
    ...(second.declaration.syntax
      ? declaredAt(second)
      : (fromCompiler?.place ?? at(second.declaration.span))),
    related: [
      ...declarationLines(first, `first, ${describeDeclaration(first).message}`),
      ...reachedThrough(first.declaration.container, 'on the way to the first, '),
      ...declarationLines(second, `second, ${describeDeclaration(second).message}`),
      ...reachedThrough(second.declaration.container, 'on the way to the second, '),
      ...related,
    ],
    notes: [
      ...notes,
      describeVerdict(compared),
      ...(fromCompiler
        ? []
        : ['The catalog compiles. It is the agent that finds them to be the same, and applies nothing.']),
    ],
    resources: [...new Set([first.ref, second.ref])],
    verdict: compared.verdict,
    comparison: compared.comparison,
  };
  const key = `duplicate ${second.ref} ${second.declaration.container?.ref}`;
  return { diagnostic, key };
}
