/** Mistakes that compile, and that make the agent refuse the whole catalog. */

import type { Diagnostic } from '../../../src-shared/diagnostic';
import { listOf } from '../../../src-shared/wording';
import { metaparameterErrors, osFamilyOf, type Rejection } from '../../agent';
import { groupBy } from '../../../src-shared/collections';
import { type Evidence, type Explained, keyedBy } from '../finding';
import { declaredAt, reachedThrough, whereDeclared } from '../explain/chain';
import { describeAssignment, inputsOf, restsOnPlaceholder, sourcesOf } from '../explain/sources';
import { at } from '../explain/wording';
import { type Candidate, replace } from '../fixes/candidate';
import { addAttribute } from '../fixes/editing';
import { secretsOf } from '../secrets';

export interface RejectedResource extends Rejection {
  readonly severity: 'error';
  readonly code: 'invalid-resource' | 'ruby-syntax' | 'ruby-limit';
}

/** Resources whose checks Catwalk could not run, all for one reason. */
export interface UncheckedResources {
  readonly severity: 'warning';
  readonly code: 'unsupported';
  readonly rejections: readonly [Rejection, ...Rejection[]];
}

export function findRejections({ graph, compilation }: Evidence): (RejectedResource | UncheckedResources)[] {
  const ofContainers = graph.nodes
    .filter(({ resource }) => !resource.nativeType)
    .flatMap((node) => metaparameterErrors(node).map((error) => ({ node, error })));
  const mayBeWrong = compilation.unknowns.some(({ stubbed }) => !stubbed);
  const all = [...graph.rejections, ...ofContainers];
  for (const { node, error } of all) secretsOf(compilation).noteRejection(node.resource, error);
  const rejected = all.flatMap(({ node, error }): RejectedResource[] => {
    const { code = 'invalid-resource' } = error;
    const isUncertain = code === 'unsupported' || (mayBeWrong && restsOnPlaceholder(inputsOf(node.resource)));
    return isUncertain ? [] : [{ severity: 'error', code, node, error }];
  });
  const unchecked = groupBy(
    all.filter(({ error }) => error.code === 'unsupported'),
    ({ error }) => error.message,
  );
  return [
    ...rejected,
    ...[...unchecked.values()].map((rejections): UncheckedResources => ({
      severity: 'warning',
      code: 'unsupported',
      rejections,
    })),
  ];
}

export function explainUnchecked({ rejections }: UncheckedResources): Explained {
  const [{ node, error }] = rejections;
  const resources = rejections.map((each) => each.node.ref);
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
  return keyedBy(error.message, diagnostic);
}

export function explainRejection({ code, node, error }: RejectedResource): Explained {
  const { resource } = node;
  const assignment = resource.parameters.get(error.attribute ?? '');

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
  };
}

export function rejectionCandidates(
  { node, error: { attribute = '', needsPath } }: RejectedResource,
  evidence: Evidence,
): Candidate[] {
  const { resource } = node;
  const syntax = resource.parameters.get(attribute)?.syntax;
  const value = syntax?.kind === 'attribute' ? syntax.value : undefined;
  if (['mode', 'umask', 'age', 'size'].includes(attribute) && value?.kind === 'integer') {
    const digits = node.type === 'Tidy' ? value.text : value.text.padStart(4, '0');
    return [
      {
        title: `Quote the ${attribute}`,
        changes: [replace(value, `'${digits}'`)],
        cost: 1,
      },
    ];
  }
  if (
    node.type === 'Service' &&
    attribute === 'ensure' &&
    value &&
    ['present', 'started'].includes(String(node.parameters.get('ensure')))
  ) {
    return [{ title: 'Change it to running', changes: [replace(value, 'running')], cost: 1 }];
  }
  if (!needsPath || osFamilyOf(evidence.compilation) === 'windows') return [];
  const change = addAttribute(
    resource,
    'path',
    "['/usr/local/sbin', '/usr/local/bin', '/usr/sbin', '/usr/bin', '/sbin', '/bin']",
  );
  return [{ title: `Give ${node.ref} the usual path`, changes: change ? [change] : [], cost: 1 }];
}
