import { refOf, type CatalogResource } from '../../../src-shared/catalog';
import type { Ref } from '../../../src-shared/diagnostic';
import type { AssembledChange, Consequence, ResourceChange } from '../../../src-shared/diff/finding';
import type { Analysis } from '../analyse';
import { simulate } from '../questions/simulate';
import { managedName, type Pairing } from './pairing';
import { textParameter } from './side';

/** Types that put nothing on the machine by themselves. */
const LEAVES_NOTHING = [
  'Anchor',
  'Concat_fragment',
  'Exec',
  'Filebucket',
  'Notify',
  'Resources',
  'Schedule',
  'Tidy',
];
/** A change to one of these alone makes the agent do nothing. */
const INERT_PARAMETERS = ['alias', 'audit', 'backup', 'loglevel', 'schedule', 'show_diff', 'stage', 'tag'];

const isOn = (resource: CatalogResource | undefined, name: string): boolean =>
  ['true', 'yes', 'inf'].includes(String(resource?.parameters?.[name]));

/** A class, define, node or stage. Without the code, a define can only be told by its name. */
export function isContainer({ type, kind }: CatalogResource): boolean {
  return ['Class', 'Node', 'Stage'].includes(type) || type.includes('::') || kind === 'defined_type';
}

/** What the agent would refresh, if every added or changed resource turned out to need a change. */
export function refreshes(
  analysis: Analysis,
  changes: (ResourceChange | AssembledChange)[],
  pairing: Pairing,
): Consequence[] {
  const changed = changes.filter((change) => makesEvent(change, pairing)).map(({ resource }) => resource);
  if (changed.length === 0) return [];
  const { steps } = simulate(analysis, { change: changed, fail: [] });
  const notifiers = new Map(steps.map(({ ref, because }) => [ref, because]));
  const roots = new Set(changed);
  const rootOf = (ref: Ref | undefined): Ref | undefined => {
    let at = ref;
    while (at !== undefined && !roots.has(at) && notifiers.get(at)) at = notifiers.get(at);
    return at;
  };
  return steps.flatMap(({ ref, outcome, because }): Consequence[] => {
    const pair = pairing.pairs.get(ref);
    if (outcome !== 'refreshed' || !pair || pair.latest.type === 'Anchor') return [];
    const { type } = pair.latest;
    // A service that is new is started, and one that is to be stopped stays so.
    if (
      type === 'Service' &&
      (!pair.from || ['stopped', 'false'].includes(String(pair.latest.parameters?.ensure)))
    )
      return [];
    const kind = type === 'Service' ? 'restarts' : type === 'Exec' ? 'fires' : 'refreshes';
    return [{ type: 'consequence', kind, resource: ref, because: rootOf(because) }];
  });
}

function makesEvent(change: ResourceChange | AssembledChange, pairing: Pairing): boolean {
  const resource = pairing.pairs.get(change.resource)?.to;
  if (!resource || isContainer(resource) || isOn(resource, 'noop')) return false;
  if (change.type === 'assembled') return true;
  if (['Anchor', 'Concat_fragment'].includes(resource.type) || isOn(resource, 'refreshonly')) return false;
  return change.kind === 'added' || change.parameters.some(({ name }) => !INERT_PARAMETERS.includes(name));
}

/** What becomes of the things that left the catalog. */
export function leftovers(changes: ResourceChange[], pairing: Pairing): Consequence[] {
  const remaining = [...pairing.pairs.values()].flatMap(({ to }) => to ?? []);
  const byName = new Map(remaining.map((resource) => [identityOf(resource), resource]));
  return changes.flatMap(({ kind, resource: ref }): Consequence[] => {
    const resource = pairing.pairs.get(ref)?.from;
    if (kind !== 'removed' || !resource || isContainer(resource) || LEAVES_NOTHING.includes(resource.type))
      return [];
    if (
      ['absent', 'purged'].includes(textParameter(resource, 'ensure') ?? '') ||
      byName.has(identityOf(resource))
    )
      return [];
    const purger = purgerOf(resource, byName);
    return [
      {
        type: 'consequence',
        kind: purger ? 'purged' : 'unmanaged',
        resource: ref,
        because: purger && refOf(purger),
      },
    ];
  });
}

const isFile = ({ type }: CatalogResource): boolean => type === 'File' || type === 'Concat_file';

const identityOf = (resource: CatalogResource): string =>
  refOf({ type: isFile(resource) ? 'File' : resource.type, title: managedName(resource) });

function purgerOf(
  resource: CatalogResource,
  remaining: Map<string, CatalogResource>,
): CatalogResource | undefined {
  if (!isFile(resource)) {
    const sweeper = remaining.get(`Resources[${resource.type.toLowerCase()}]`);
    return isOn(sweeper, 'purge') ? sweeper : undefined;
  }
  const names = managedName(resource).split('/');
  const parents = names.map((_, index) => names.slice(0, names.length - index - 1).join('/'));
  // Only the nearest managed folder counts, and it removes a folder only when forced.
  const folder = parents.map((path) => remaining.get(`File[${path}]`)).find(Boolean);
  const isRemovable = textParameter(resource, 'ensure') !== 'directory' || isOn(folder, 'force');
  return isOn(folder, 'purge') && isOn(folder, 'recurse') && isRemovable ? folder : undefined;
}
