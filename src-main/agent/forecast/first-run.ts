/**
 * Resources that run before what they need. A catalog does not say which package brings which service or file,
 * so only names that plainly belong together count.
 */
import { groupBy } from '../../../src-shared/collections';
import type { OrderNode } from '../graph/graph';
import { reachable, shortestPath } from '../graph/paths';
import { ancestorsOf } from '../types/file-paths';
import type { Edit } from './edits';
import { isAbsent, isOn, nameOf, type Outlook, textOf } from './outlook';
import type { Need, Prediction } from './prediction';

/** A new machine usually has these already. */
const PREINSTALLED = new Set(
  `apparmor apt at audit auditd bash chrony cloud cron cronie crontabs dbus dnf dpkg firewalld grub initramfs
  iproute2 irqbalance kernel logrotate lvm lvm2 modprobe network networkmanager openssh openssl pam perl
  postfix puppet python python3 rpm rsync rsyslog security selinux ssh sshd ssl sudo sudoers sysctl
  systemd tuned udev ufw vim yum`.split(/\s+/),
);

const firstWord = (name: string): string => /[a-z][a-z\d]*/.exec(name.toLowerCase())?.[0] ?? '';

/** `redis` for `redis-server`, `redis.service` and `redis.conf`. */
const stemOf = (name: string): string =>
  name.toLowerCase().replace(/(-server|-daemon|\.service|\.conf|\.d)$/, '');

class Packages {
  readonly installed: readonly OrderNode[];
  private readonly byStem: ReadonlyMap<string, readonly OrderNode[]>;

  constructor(private readonly outlook: Outlook) {
    const isOfSystem = (each: OrderNode): boolean => !/gem|pip|npm/.test(textOf(each, 'provider') ?? '');
    this.installed = outlook.acting('Package').filter((each) => !isAbsent(each) && isOfSystem(each));
    this.byStem = groupBy(this.installed, (each) => stemOf(nameOf(each)));
  }

  /** The package of that name, if it comes after `node`, and no relative of it that may pull it in comes before. */
  lateFor(node: OrderNode, name: string): OrderNode | undefined {
    const { outlook } = this;
    const stem = stemOf(name);
    const [found] = this.byStem.get(stem) ?? this.byStem.get(stem.replace(/d$/, '')) ?? [];
    if (!found || PREINSTALLED.has(firstWord(stem)) || !outlook.runsBefore(node, found)) return undefined;
    const word = firstWord(nameOf(found));
    const hasRelative = this.installed.some(
      (each) => nameOf(each).includes(word) && outlook.runsBefore(each, node),
    );
    return hasRelative ? undefined : found;
  }
}

const tooEarly = (node: OrderNode, needs: OrderNode | undefined, need: Need): Prediction[] =>
  needs ? [{ kind: 'too-early', node, needs, need }] : [];

function earlyServices(packages: Packages, outlook: Outlook): Prediction[] {
  return outlook.acting('Service').flatMap((service) => {
    const starts = ['running', 'true'].includes(textOf(service, 'ensure') ?? '') || isOn(service, 'enable');
    return tooEarly(service, starts ? packages.lateFor(service, nameOf(service)) : undefined, 'service');
  });
}

/** A file needs its folder, and `file_line` its file. */
function earlyConfiguration(edits: readonly Edit[], packages: Packages, outlook: Outlook): Prediction[] {
  const needs = [
    ...outlook
      .acting('File')
      .filter(
        (file) =>
          !isAbsent(file) && ['ensure', 'content', 'source'].some((name) => file.parameters.has(name)),
      )
      .map((node) => ({ node, path: ancestorsOf(outlook.pathOf(node) ?? '')[0] ?? '' })),
    ...edits.filter(({ node }) => node.type === 'File_line'),
  ];
  return needs.flatMap(({ node, path }) => {
    const name = /^\/etc\/(?:default\/|sysconfig\/)?([^/]+)/.exec(path)?.[1];
    const mayBeCopied = name !== undefined && outlook.above(path)?.file.parameters.has('source');
    const late =
      name === undefined || mayBeCopied || outlook.fileAt(path) ? undefined : packages.lateFor(node, name);
    const makes = (exec: OrderNode): boolean =>
      [exec.title, textOf(exec, 'command'), textOf(exec, 'creates')].some((text) => text?.includes(path)) &&
      outlook.runsBefore(exec, node);
    return tooEarly(node, late && !outlook.all('Exec').some(makes) ? late : undefined, 'configuration');
  });
}

/** `groupdel` refuses a user's primary group, and the agent orders a group first even when both are removed. */
function earlyGroups(outlook: Outlook): Prediction[] {
  if (outlook.onWindows) return [];
  return outlook
    .acting('User')
    .filter(isAbsent)
    .flatMap((user) => {
      const group = outlook.graph.find('group', textOf(user, 'gid') ?? nameOf(user));
      return group && isAbsent(group) && outlook.runsBefore(group, user)
        ? tooEarly(group, user, 'member')
        : [];
    });
}

const SOURCE_LIST = /^\/etc\/(?:apt\/sources\.list\.d|yum\.repos\.d|zypp\/repos\.d)\/([^/]+)$/;
/** A repository of this name says nothing of what is in it. */
const GENERAL = new Set([
  'base',
  'centos',
  'debian',
  'epel',
  'local',
  'main',
  'security',
  'ubuntu',
  'updates',
]);

function repositoriesIn(outlook: Outlook): { node: OrderNode; word: string }[] {
  const named = [
    ...[...outlook.acting('Yumrepo'), ...outlook.acting('Zypprepo')].map((node) => ({
      node,
      name: nameOf(node),
    })),
    ...outlook
      .acting('File')
      .map((node) => ({ node, name: SOURCE_LIST.exec(outlook.pathOf(node) ?? '')?.[1] })),
  ];
  return named.flatMap(({ node, name }) => {
    const word = firstWord(name ?? '');
    const isEnabled = !isAbsent(node) && !/^(0|false|no)$/i.test(textOf(node, 'enabled') ?? '');
    return isEnabled && word.length > 2 && !GENERAL.has(word) ? { node, word } : [];
  });
}

const updatesIndex = (exec: OrderNode): boolean =>
  /\bapt(-get|itude)?\s(.*\s)?update\b/.test(textOf(exec, 'command') ?? exec.title);

function* earlyPackages({ installed }: Packages, outlook: Outlook): Iterable<Prediction> {
  const repositories = groupBy(repositoriesIn(outlook), ({ word }) => word);
  for (const node of repositories.size > 0 ? installed : []) {
    const namesakes = repositories.get(firstWord(nameOf(node)))?.map((each) => each.node);
    if (!namesakes || node.parameters.has('source') || /-(keyring|release|repo)\b/.test(nameOf(node)))
      continue;
    const earlier = namesakes.find((each) => outlook.runsBefore(each, node));
    const following = earlier && reachable([earlier.end], 'after');
    const updates = outlook.all('Exec').filter((exec) => following?.has(exec.start) && updatesIndex(exec));
    const [needs] = earlier ? updates : namesakes;
    const isLate = (each: OrderNode): boolean => outlook.runsBefore(node, each);
    // A package that is ordered first on purpose is one that setting up the repository needs.
    if (needs && isLate(needs) && updates.every(isLate) && !shortestPath(node.end, needs.start))
      yield* tooEarly(node, needs, earlier ? 'index' : 'repository');
  }
}

export function tooEarlyIn(edits: readonly Edit[], outlook: Outlook): Prediction[] {
  const packages = new Packages(outlook);
  return [
    ...earlyServices(packages, outlook),
    ...earlyConfiguration(edits, packages, outlook),
    ...earlyGroups(outlook),
    ...earlyPackages(packages, outlook),
  ];
}
