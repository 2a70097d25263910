/** Mistakes that compile, and that make the agent refuse the whole catalog. */

import type { Diagnostic } from '../../../src-shared/diagnostic';
import { listOf } from '../../../src-shared/wording';
import type { Resource } from '../../compiler/model';
import { metaparameterErrors, type Rejection } from '../../agent';
import { groupBy } from '../../../src-shared/collections';
import { type Evidence, type Finding, warning } from '../finding';
import { declaredAt, reachedThrough, whereDeclared } from '../explain/chain';
import { describeAssignment, originsOf, sourcesOf } from '../explain/sources';
import { at } from '../explain/wording';

export function explainRejections({ graph, compilation }: Evidence): Finding[] {
  const ofContainers = graph.nodes
    .filter(({ resource }) => !resource.nativeType)
    .flatMap((node) => metaparameterErrors(node).map((error) => ({ node, error })));
  const mayBeWrong = compilation.unknowns.some(({ stubbed }) => !stubbed);
  const all = [...graph.rejections, ...ofContainers];
  const isOurFault = ({ error }: Rejection): boolean => error.code === 'unsupported';
  return [
    ...all
      .filter((each) => !isOurFault(each) && !(mayBeWrong && restsOnPlaceholder(each.node.resource)))
      .map(explain),
    ...[...groupBy(all.filter(isOurFault), ({ error }) => error.message).values()].map(admit),
  ];
}

function admit(group: [Rejection, ...Rejection[]]): Finding {
  const [{ node, error }] = group;
  const resources = group.map((each) => each.node.ref);
  const diagnostic: Diagnostic = {
    severity: 'warning',
    code: 'unsupported',
    message: `Could not work out what the agent does with ${listOf(resources)}: ${error.message}`,
    ...declaredAt(node.resource),
    related: [],
    notes: [
      'The catalog is not affected, but the graph may lack automatic relationships of these resources.',
    ],
    resources,
  };
  return warning(diagnostic, error.message);
}

function restsOnPlaceholder({ parameters, declaration }: Resource): boolean {
  return originsOf([...parameters.values(), ...declaration.inputs]).some(
    ({ origin }) => origin === 'unknown',
  );
}

function explain({ node, error }: Rejection): Finding {
  const { resource } = node;
  const { code = 'invalid-resource', attribute = '' } = error;
  const assignment = resource.parameters.get(attribute);

  const setElsewhere = assignment && assignment.cause !== 'declaration';
  return {
    diagnostic: {
      severity: 'error',
      code,
      message: `The agent would reject ${node.ref}: ${error.message}`,
      ...(assignment?.span ? at(assignment.span) : declaredAt(resource)),
      related: [
        ...whereDeclared(resource),
        ...(setElsewhere ? [describeAssignment(assignment)] : []),
        ...sourcesOf(assignment?.inputs ?? resource.declaration.inputs),
        ...reachedThrough(resource.declaration.container),
      ],
      notes: [
        'The catalog compiles, but the agent checks every resource first, and applies nothing if one is invalid.',
      ],
    },
    key: `${code} ${node.ref} ${error.message}`,
    foundBy: 'agent',
    subject: { kind: 'rejection', node, error },
  };
}
