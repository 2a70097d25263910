/** Mistakes that compile, and that make the agent refuse the whole catalog. */

import type { Resource } from '../../compiler/model';
import { type AgentError, metaparameterErrors } from '../../compiler/resource-types';
import type { Evidence, Finding } from '../finding';
import type { OrderNode } from '../order/graph';
import { declaredAt, reachedThrough, whereDeclared } from './chain';
import { describeAssignment, originsOf, sourcesOf } from './sources';
import { at } from './wording';

export function explainRejections({ graph, compilation }: Evidence): Finding[] {
  const ofContainers = graph.nodes
    .filter(({ resource }) => !resource.nativeType)
    .flatMap((node) => metaparameterErrors(node).map((error) => ({ node, error })));
  const mayBeWrong = compilation.unknowns.some(({ stubbed }) => !stubbed);
  return [...graph.rejections, ...ofContainers]
    .filter(({ node }) => !mayBeWrong || !restsOnPlaceholder(node.resource))
    .map(({ node, error }) => explain(node, error));
}

function restsOnPlaceholder({ parameters, declaration }: Resource): boolean {
  return originsOf([...parameters.values(), ...declaration.inputs]).some(
    ({ origin }) => origin === 'unknown',
  );
}

function explain(node: OrderNode, error: AgentError): Finding {
  const { resource } = node;
  const { code = 'invalid-resource', attribute = '' } = error;
  const assignment = resource.parameters.get(attribute);
  const isOurFault = code === 'unsupported';
  const setElsewhere = assignment && assignment.cause !== 'declaration';
  return {
    diagnostic: {
      severity: isOurFault ? 'warning' : 'error',
      code,
      message: `${isOurFault ? 'Could not work out what the agent does with' : 'The agent would reject'} ${node.ref}: ${error.message}`,
      ...(assignment?.span ? at(assignment.span) : declaredAt(resource)),
      related: [
        ...whereDeclared(resource),
        ...(setElsewhere ? [describeAssignment(assignment)] : []),
        ...sourcesOf(assignment?.inputs ?? resource.declaration.inputs),
        ...reachedThrough(resource.declaration.container),
      ],
      notes: isOurFault
        ? []
        : [
            'The catalog compiles, but the agent checks every resource first, and applies nothing if one is invalid.',
          ],
    },
    key: `${code} ${node.ref} ${error.message}`,
    foundBy: 'agent',
    subject: { kind: 'rejection', node, error },
  };
}
