/** Failures that one resource, or two of a kind, brings on itself. */
import { groupBy } from '../../../src-shared/collections';
import { agentCatalog, isAgentDefault } from '../catalog';
import type { OrderNode } from '../graph/graph';
import { isAbsent, isOn, nameOf, type Outlook, textOf } from './outlook';
import type { Prediction } from './prediction';

/** Resources that take their schedule from one line are told together. */
export function missingSchedules({ graph }: Outlook): Prediction[] {
  const lacking = graph.declared.filter((node) => {
    const name = node.isContainer ? undefined : textOf(node, 'schedule');
    return name && name !== 'false' && !isAgentDefault('Schedule', name) && !graph.find('schedule', name);
  });
  return [...groupBy(lacking, (node) => textOf(node, 'schedule') ?? '')].map(([name, [node, ...others]]) => ({
    kind: 'missing-schedule',
    node,
    attribute: 'schedule',
    name,
    others,
  }));
}

export const linksToNothing = (outlook: Outlook): Prediction[] =>
  outlook
    .acting('File')
    .filter(
      (file) =>
        textOf(file, 'ensure') === 'link' && !['target', 'source'].some((name) => file.parameters.has(name)),
    )
    .map((node) => ({ kind: 'no-link-target', node, attribute: 'ensure' }));

/** The providers that Puppet confines to some families of systems. */
const HOMES: Readonly<Record<string, RegExp>> = {
  aix: /^aix$/,
  appdmg: /^darwin$/,
  directoryservice: /^darwin$/,
  launchd: /^darwin$/,
  macports: /^darwin$/,
  pkgdmg: /^darwin$/,
  pkgng: /bsd$|^dragonfly$/,
  portage: /^gentoo$/,
  smf: /^solaris$/,
  windows: /^windows$/,
  windows_adsi: /^windows$/,
  zypper: /^suse$/,
};
const NOT_ON_WINDOWS = [
  'apt',
  'dnf',
  'dpkg',
  'groupadd',
  'posix',
  'rpm',
  'shell',
  'systemd',
  'useradd',
  'yum',
];

export function* foreignProviders(outlook: Outlook): Iterable<Prediction> {
  const { compilation, graph, osFamily, onWindows } = outlook;
  const catalog = agentCatalog(compilation, graph.declared, graph.find);
  for (const node of osFamily
    ? ['Exec', 'Package', 'Service', 'User', 'Group'].flatMap((type) => outlook.all(type))
    : []) {
    const provider = textOf(node, 'provider') ?? '';
    const isForeign = Object.hasOwn(HOMES, provider)
      ? !HOMES[provider]?.test(osFamily)
      : onWindows && NOT_ON_WINDOWS.includes(provider);
    if (isForeign && catalog.hasModuleProvider(node.type.toLowerCase(), provider) !== true)
      yield { kind: 'foreign-provider', node, attribute: 'provider', provider };
  }
}

export function* sharedNumbers(outlook: Outlook): Iterable<Prediction> {
  for (const [type, attribute] of [
    ['User', 'uid'],
    ['Group', 'gid'],
  ] as const) {
    const present = outlook.acting(type).filter((each) => !isAbsent(each) && !isOn(each, 'allowdupe'));
    for (const [number, [first, ...others]] of groupBy(present, (each) => textOf(each, attribute))) {
      for (const node of others)
        if (number !== undefined) yield { kind: 'shared-number', node, attribute, first, number };
    }
  }
}

const COPIED = ['owner', 'group', 'mode'];

/** Windows forbids some characters in names, ignores their case, and has one name space for users and groups. */
export function* windowsFailures(outlook: Outlook): Iterable<Prediction> {
  if (!outlook.onWindows) return;
  const files = outlook.acting('File').filter((file) => !isAbsent(file));
  const paths = new Map<string, OrderNode>();
  for (const node of files) {
    const path = outlook.pathOf(node) ?? '';
    const character = /[<>"|?*]/.exec(path.replace(/^\/\/\?\//, ''))?.[0];
    if (character && ['ensure', 'content', 'source'].some((name) => node.parameters.has(name)))
      yield { kind: 'windows-file-name', node, attribute: 'path', character };
    const copiesModes =
      node.parameters.has('source') && textOf(node, 'source_permissions')?.startsWith('use');
    if (
      copiesModes &&
      !outlook.compilation.dialect.copiesSourceModes &&
      !COPIED.every((name) => node.parameters.has(name))
    )
      yield { kind: 'windows-permissions', node, attribute: 'source_permissions' };
    const content = textOf(node, 'content');
    if (content === undefined || path === '') continue;
    const first = paths.get(path.toLowerCase());
    if (first && textOf(first, 'content') !== content) yield { kind: 'rivals', node, first, path };
    else paths.set(path.toLowerCase(), node);
  }
  const present = (type: string): OrderNode[] =>
    outlook.acting(type).filter((each) => textOf(each, 'ensure') === 'present');
  const users = new Map(present('User').map((user) => [nameOf(user).toLowerCase(), user]));
  for (const node of present('Group')) {
    const user = users.get(nameOf(node).toLowerCase());
    if (user) yield { kind: 'windows-account', node, user };
  }
}
