/** An edit that puts one resource before another. */
import type { OrderNode } from '../../agent';
import type { Ref } from '../../../src-shared/diagnostic';
import type { Evidence } from '../finding';
import type { Candidate } from './candidate';
import { ownStatement } from './declarations';
import { addAttribute, insertAfter, referenceCode, referenceTo, statementAround } from './editing';

/** With a `require` in the later one's declaration if there is room for it, or else with an arrow. */
export function putBefore(first: Ref, { resource, ref }: OrderNode, evidence: Evidence): Candidate[] {
  const { span, container } = resource.declaration;
  const statement = ownStatement(span, container, evidence);
  if (!statement) return [];
  const reference = referenceCode(first);
  const isOwn = statement === statementAround(span, evidence.compilation);
  const arrow = `${reference} -> ${isOwn ? referenceTo(resource) : referenceCode(resource.ref)}`;
  const hasRoom = evidence.ownership.isOwn(span?.source.path) && !resource.parameters.has('require');
  const change = (hasRoom && addAttribute(resource, 'require', reference)) || insertAfter(statement, arrow);
  return [{ title: `Put ${first} before ${ref}`, changes: [change], cost: 1 }];
}
