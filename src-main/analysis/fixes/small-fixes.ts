/** Problems that have one obvious edit. */
import type { Fix } from '../../../src-shared/diagnostic';
import { listOf } from '../../../src-shared/wording';
import type { Assignment, Inclusion, Override } from '../../compiler/model';
import { type AgentError, linksOf, type OrderNode, osFamilyOf } from '../../agent';
import { SourceFile, textOf } from '../../language/span';
import { puppetLiteral } from '../../values/text';
import { uniqueBy } from '../../../src-shared/collections';
import type { Evidence, Subject } from '../finding';
import { type Candidate, replace } from './candidate';
import { unrelate } from '../problems/dependency-cycle/fix';
import { ownStatement, recall } from './declarations';
import {
  addAttribute,
  insertAfter,
  insertBefore,
  referenceCode,
  referenceTo,
  statementAround,
} from './editing';

export function repairCandidates(repairs: readonly Fix[], { compilation }: Evidence): Candidate[] {
  return repairs.map(({ title, edits }) => ({
    title,
    cost: 1,
    changes: edits.map(({ file, start, end, text }) => {
      const source = new SourceFile(file, compilation.tree.readText(file) ?? '');
      return { source, start: source.offsetAt(start), end: source.offsetAt(end), text };
    }),
  }));
}

export function rejectionCandidates(
  node: OrderNode,
  { attribute = '', message }: AgentError,
  evidence: Evidence,
): Candidate[] {
  const { resource } = node;
  const syntax = resource.parameters.get(attribute)?.syntax;
  const value = syntax?.kind === 'attribute' ? syntax.value : undefined;
  if ((attribute === 'mode' || attribute === 'umask') && value?.kind === 'integer') {
    return [
      {
        title: `Quote the ${attribute}`,
        changes: [replace(value, `'${value.text.padStart(4, '0')}'`)],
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
  if (!message.includes('is not qualified') || osFamilyOf(evidence.compilation) === 'windows') return [];
  const change = addAttribute(
    resource,
    'path',
    "['/usr/local/sbin', '/usr/local/bin', '/usr/sbin', '/usr/bin', '/sbin', '/bin']",
  );
  return [{ title: `Give ${node.ref} the usual path`, changes: change ? [change] : [], cost: 1 }];
}

function appending({ syntax, name }: Assignment): Candidate['changes'] {
  if (syntax?.kind !== 'attribute' || syntax.operator !== '=>' || syntax.name.text !== name) return [];
  const start = syntax.source.text.indexOf('=>', syntax.name.end);
  return [replace({ source: syntax.source, start, end: start + 2 }, '+>')];
}

export const appendCandidates = (assignment: Assignment): Candidate[] => [
  { title: `Add to ${assignment.name} with \`+>\``, changes: appending(assignment), cost: 1 },
];

/** `clashing` is the relationship that must be kept, where the override would replace one. */
export function overrideCandidates({ syntax }: Override, clashing: Assignment | undefined): Candidate[] {
  const target = syntax.kind === 'resource-override' ? syntax.target : undefined;
  if (target?.kind !== 'access') return [];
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

export function containCandidates(inclusions: readonly Inclusion[], { compilation }: Evidence): Candidate[] {
  const byStatement = uniqueBy(inclusions, ({ declaration }) =>
    statementAround(declaration.span, compilation),
  );
  const changes = byStatement.flatMap(({ resource, declaration }) => {
    const statement = statementAround(declaration.span, compilation);
    if (!statement) return [];
    const here = inclusions.filter(
      (each) => statementAround(each.declaration.span, compilation) === statement,
    );
    if (statement.kind === 'call' && statement.args.length === here.length)
      return [replace(statement.callee, 'contain')];
    if (statement.kind === 'call' && here.length === 1)
      return recall(statement, resource.title, 'contain', compilation);
    return [
      insertAfter(statement, here.map((each) => `contain ${each.resource.title.toLowerCase()}`).join('\n')),
    ];
  });
  return [{ title: `Contain ${listOf(inclusions.map(({ resource }) => resource.ref))}`, changes, cost: 1 }];
}

export function accountCandidates(
  { type, name, needy, creator }: Extract<Subject, { kind: 'account' }>,
  evidence: Evidence,
): Candidate[] {
  const { span, container } = needy.resource.declaration;
  const statement = ownStatement(span, container, evidence);
  if (!statement) return [];
  if (!creator) {
    const declaration = `${type.toLowerCase()} { ${puppetLiteral(name)}: ensure => present }`;
    return [{ title: `Declare ${type}[${name}]`, changes: [insertBefore(statement, declaration)], cost: 2 }];
  }
  const reference = referenceCode(creator.ref);
  if (creator.virtual)
    return [
      {
        title: `Realize ${creator.ref}`,
        changes: [insertBefore(statement, `realize(${reference})`)],
        cost: 1,
      },
    ];
  const opposed = linksOf(needy.end.outgoing).filter(({ to }) => to.resource === creator);
  if (opposed.length > 0)
    return opposed.flatMap((link) =>
      link.reason.kind === 'mention' ? unrelate(link, link.reason, evidence) : [],
    );
  const arrow = `${reference} -> ${statement === statementAround(span, evidence.compilation) ? referenceTo(needy.resource) : referenceCode(needy.resource.ref)}`;
  const change =
    (needy.parameters.has('require') ? undefined : addAttribute(needy.resource, 'require', reference)) ??
    insertAfter(statement, arrow);
  return [{ title: `Put ${creator.ref} before ${needy.ref}`, changes: [change], cost: 1 }];
}
