/** Users and groups that a resource needs, and that will not be there when it runs. */
import type { Diagnostic, Place } from '../../../src-shared/diagnostic';
import { listOf } from '../../../src-shared/wording';
import { type Resource, valueOf } from '../../compiler/model';
import { groupBy } from '../../../src-shared/collections';
import { declaredAt } from '../explain/chain';
import { at } from '../explain/wording';
import { type Evidence, type Explained, keyedBy } from '../finding';
import { linksOf, type OrderNode, osFamilyOf, reachable, type Vertex } from '../../agent';
import { puppetLiteral } from '../../values';
import type { Candidate } from '../fixes/candidate';
import { ownStatement } from '../fixes/declarations';
import { insertBefore, referenceCode } from '../fixes/editing';
import { putBefore } from '../fixes/ordering';
import { unrelate } from './dependency-cycle/fix';
import { sysusersAccounts } from './sysusers';

type AccountType = 'User' | 'Group';

const ATTRIBUTES: Readonly<Record<string, Readonly<Record<string, AccountType>>>> = {
  File: { owner: 'User', group: 'Group' },
  Exec: { user: 'User', group: 'Group' },
  Cron: { user: 'User' },
  Ssh_authorized_key: { user: 'User' },
};

/** What Linux, the BSDs, macOS and Solaris have before anything is installed, and the agent's own account. */
const SYSTEM_ACCOUNTS = new Set(
  `_apt adm admin audio backup bin cdrom crontab daemon dialout dip disk ftp games halt input irc kmem kvm
  list lock lp mail man mem messagebus news nobody nogroup operator other pe-puppet plugdev proxy puppet root
  security shadow shutdown src ssh_keys sshd staff sudo sync sys syslog system systemd-journal
  systemd-network systemd-resolve tape tty users utmp uucp video voice wheel www-data`.split(/\s+/),
);

interface Need {
  readonly node: OrderNode;
  readonly attribute: string;
  readonly type: AccountType;
  readonly name: string;
}

function* needsOf(node: OrderNode): Iterable<Need> {
  const attributes = ATTRIBUTES[node.type];
  if (!attributes || node.parameters.get('ensure') === 'absent') return;
  for (const [attribute, type] of Object.entries(attributes)) {
    const name = node.parameters.get(attribute);
    if (typeof name === 'string' && /^[a-z_][\w.-]*$/i.test(name) && !SYSTEM_ACCOUNTS.has(name))
      yield { node, attribute, type, name };
  }
}

/** `useradd` gives a user with no `gid` a group of its own name. */
function creatorOf({ type, name }: Need, { graph }: Evidence): OrderNode | undefined {
  const namesake = type === 'Group' ? graph.find('user', name) : undefined;
  const creator = graph.find(type, name) ?? (namesake?.parameters.has('gid') ? undefined : namesake);
  return creator?.parameters.get('ensure') === 'absent' ? undefined : creator;
}

const installs = (node: OrderNode): boolean =>
  node.type === 'Package' && !['absent', 'purged'].includes(String(node.parameters.get('ensure')));

function mayAddAccount(node: OrderNode, name: string): boolean {
  if (node.type !== 'Exec') return installs(node) && node.title.includes(name);
  const command = String(node.parameters.get('command') ?? node.title);
  return /(user|group)add|add(user|group)|sysusers/.test(command) && command.includes(name);
}

const after = (nodes: readonly OrderNode[]): Set<Vertex> =>
  reachable(
    nodes.flatMap(({ end }) => end.outgoing.map(({ to }) => to)),
    'after',
  );

export interface MissingOwner {
  readonly severity: 'warning';
  readonly code: 'unmanaged-owner' | 'owner-created-later';
  readonly need: Need;
  /** Of the same account. */
  readonly others: readonly Need[];
  readonly creator: OrderNode | undefined;
}

export function findMissingOwners(evidence: Evidence): MissingOwner[] {
  const { graph, compilation } = evidence;
  // Accounts on Windows mostly come from a domain, of which a catalog says nothing.
  if (osFamilyOf(compilation) === 'windows') return [];
  let afterPackages: Set<Vertex> | undefined;
  const followsPackage = ({ start }: OrderNode): boolean =>
    (afterPackages ??= after(graph.nodes.filter(installs))).has(start);

  const possibleMakers = graph.nodes.filter(({ type }) => type === 'Package' || type === 'Exec');
  const needs = graph.nodes.flatMap((node) => [...needsOf(node)]);
  const ofSysusers = sysusersAccounts(evidence);
  return [...groupBy(needs, ({ type, name }) => `${type}[${name}]`)].flatMap(([account, group]) => {
    if (ofSysusers.has(account)) return [];
    const creator = creatorOf(group[0], evidence);
    const doubtful = group.filter(({ node }) =>
      creator ? !node.start.incoming.some(({ from }) => from === creator.end) : !followsPackage(node),
    );
    if (doubtful.length === 0) return [];
    const served = after([
      ...(creator ? [creator] : []),
      ...possibleMakers.filter((node) => mayAddAccount(node, group[0].name)),
    ]);
    const [need, ...others] = doubtful.filter(({ node }) => !served.has(node.start));
    const code = creator ? 'owner-created-later' : 'unmanaged-owner';
    return need ? [{ severity: 'warning', code, need, others, creator }] : [];
  });
}

function placeOfNeed({ node: { resource }, attribute }: Need): Place {
  const span = resource.parameters.get(attribute)?.span;
  return span ? at(span) : declaredAt(resource);
}

function stateOf(account: Resource): string {
  if (account.virtual) return ' as virtual, and nothing realizes it';
  return valueOf(account, 'ensure') === 'absent' ? ' as absent' : '';
}

/** Its declaration, also one that is virtual or removes the account. */
const accountOf = ({ need, creator }: MissingOwner, { compilation }: Evidence): Resource | undefined =>
  creator?.resource ?? compilation.find(need.type, need.name);

export function explainOwner(problem: MissingOwner, evidence: Evidence): Explained {
  const { code, need, others, creator } = problem;
  const { node, type, name } = need;
  const resources = [...new Set([need, ...others].map((each) => each.node.ref))];
  const needy = `${listOf(resources)} ${resources.length > 1 ? 'need' : 'needs'} the ${type.toLowerCase()} '${name}'`;
  const declared = accountOf(problem, evidence);
  const isForcedLater = creator && after([node]).has(creator.start);
  const diagnostic: Diagnostic = {
    severity: 'warning',
    code,
    message: creator
      ? `${needy}, but ${creator.ref} is ${isForcedLater ? 'ordered after it' : 'not ordered first'}`
      : `${needy}, which nothing in the catalog creates`,
    ...placeOfNeed(need),
    related: [
      ...(declared
        ? [{ ...declaredAt(declared), message: `${declared.ref} is declared here${stateOf(declared)}` }]
        : []),
      ...others
        .slice(0, 10)
        .map((other) => ({ ...placeOfNeed(other), message: `${other.node.ref} needs it too` })),
    ],
    notes: [
      creator
        ? 'On a new machine the run can fail here, while one that already has the account shows nothing wrong.'
        : 'It is no usual system account, and no package is ordered first that could bring it. ' +
          'Unless it comes from a directory service or the image, the run can fail here on a new machine.',
    ],
    resources,
  };
  return keyedBy(`${type}[${name}]`, diagnostic);
}

export function ownerCandidates(problem: MissingOwner, evidence: Evidence): Candidate[] {
  const { type, name, node: needy } = problem.need;
  const creator = accountOf(problem, evidence);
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
  return putBefore(creator.ref, needy, evidence);
}
