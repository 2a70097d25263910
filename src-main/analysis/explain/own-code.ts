/** Where the user's own code has a say in a resource that a third party's define may have declared. */
import type { Place } from '../../../src-shared/diagnostic';
import type { Assignment, Resource } from '../../compiler/model';
import type { Evidence } from '../finding';
import { declaredAt, lineage } from './chain';
import { originsOf } from './sources';
import { at } from './wording';

/** The attribute's own assignment, or the nearest one behind it that the user wrote. */
export function ownAssignment(
  { parameters }: Resource,
  attribute: string | undefined,
  { ownership }: Evidence,
): Assignment | undefined {
  const latest = parameters.get(attribute ?? '');
  const isWritten = ({ span, cause }: Assignment): boolean =>
    cause !== 'inherited' && ownership.isOwn(span?.source.path);
  return (
    originsOf(latest ? [latest] : []).find(
      (origin): origin is Assignment => origin.origin === 'assignment' && isWritten(origin),
    ) ?? latest
  );
}

/** The resource, or the nearest define around it that the user declared. */
export function ownResource(resource: Resource, { ownership }: Evidence): Resource {
  const candidates = lineage(resource).filter(
    (each) => each === resource || each.definition?.kind === 'define',
  );
  return candidates.find(({ declaration }) => ownership.isOwn(declaration.span?.source.path)) ?? resource;
}

export function ownPlace(resource: Resource, attribute: string | undefined, evidence: Evidence): Place {
  const span = ownAssignment(resource, attribute, evidence)?.span;
  const own = ownResource(resource, evidence);
  return span && (own === resource || evidence.ownership.isOwn(span.source.path))
    ? at(span)
    : declaredAt(own);
}
