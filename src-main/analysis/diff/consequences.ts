import { refOf, type CatalogResource } from '../../../src-shared/catalog';
import type { Ref } from '../../../src-shared/diagnostic';
import type {
  AssembledChange,
  Consequence,
  ParameterChange,
  ResourceChange,
} from '../../../src-shared/diff/change';
import type { Analysis } from '../analyse';
import { simulate } from '../questions/simulate';
import { FileEvents } from './file-events';
import { isAbsent, isFile, isOff, isOn, Machine } from './machine';
import { managedName, type Pair, type Pairing } from './pairing';
import type { Sides } from './side';
import { sameValue } from './values';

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

/** All else that these types take only says how to do the work. */
const PROPERTIES = new Map([
  ['Service', ['ensure', 'enable', 'flags', 'logonaccount', 'name']],
  ['Package', ['ensure', 'mark', 'package_settings', 'flavor', 'name', 'provider', 'command']],
]);
const SYNONYMS = new Map([
  ['installed', 'present'],
  ['running', 'true'],
  ['stopped', 'false'],
]);

/** A class, define, node or stage. Without the code, a define can only be told by its name. */
export function isContainer({ type, kind }: CatalogResource): boolean {
  return ['Class', 'Node', 'Stage'].includes(type) || type.includes('::') || kind === 'defined_type';
}

/** What the first run with the new catalog would do on a machine that matches the old one. */
export class FirstRun {
  private readonly machines: Sides<Machine>;
  private readonly files: FileEvents;

  constructor(
    sides: Sides,
    private readonly pairing: Pairing,
  ) {
    this.machines = { from: new Machine(sides.from), to: new Machine(sides.to) };
    this.files = new FileEvents(this.machines);
  }

  refreshes(analysis: Analysis, changes: (ResourceChange | AssembledChange)[]): Consequence[] {
    // By the resource that sends the event. A purge is sent by the folder, for a file that has left the catalog.
    const reasons = new Map<Ref, Ref>();
    for (const change of changes) {
      const sender = this.senderOf(change);
      if (sender !== undefined && !reasons.has(sender)) reasons.set(sender, change.resource);
    }
    if (reasons.size === 0) return [];
    const { steps } = simulate(analysis, { change: [...reasons.keys()], fail: [] });
    // The steps are in the order of the run, so whatever notified a resource has its reason by then.
    return steps.flatMap(({ ref, outcome, because: notifier }): Consequence[] => {
      if (outcome !== 'refreshed') return [];
      const because = notifier && (reasons.get(notifier) ?? notifier);
      if (because && !reasons.has(ref)) reasons.set(ref, because);
      const pair = this.pairing.pairs.get(ref);
      if (!pair || !actsOnRefresh(pair)) return [];
      const { type } = pair.latest;
      const kind = type === 'Service' ? 'restarts' : type === 'Exec' ? 'fires' : 'refreshes';
      return [{ type: 'consequence', kind, resource: ref, because }];
    });
  }

  /** What becomes of the things that left the catalog. */
  leftovers(changes: ResourceChange[]): Consequence[] {
    const machine = this.machines.to;
    return changes.flatMap(({ kind, resource: ref }): Consequence[] => {
      const resource = this.pairing.pairs.get(ref)?.from;
      if (kind !== 'removed' || !resource || !this.isLeftBehind(resource)) return [];
      if (isFile(resource) && machine.coverOf(managedName(resource))?.served) return [];
      const purger = machine.purgerOf(resource);
      const because = purger && refOf(purger);
      return [{ type: 'consequence', kind: purger ? 'purged' : 'unmanaged', resource: ref, because }];
    });
  }

  private isLeftBehind(resource: CatalogResource): boolean {
    if (isContainer(resource) || LEAVES_NOTHING.includes(resource.type)) return false;
    return !isAbsent(resource) && !this.machines.to.manages(resource);
  }

  private senderOf(change: ResourceChange | AssembledChange): Ref | undefined {
    const { from, to } = this.pairing.pairs.get(change.resource) ?? {};
    if (to) return this.changesMachine(change, from, to) ? change.resource : undefined;
    if (!from) return undefined;
    const heir = isFile(from)
      ? this.files.heirOf(from)
      : this.isLeftBehind(from) && this.machines.to.purgerOf(from);
    return heir ? refOf(heir) : undefined;
  }

  private changesMachine(
    change: ResourceChange | AssembledChange,
    from: CatalogResource | undefined,
    to: CatalogResource,
  ): boolean {
    if (isContainer(to) || isOn(to, 'noop')) return false;
    if (change.type === 'assembled') return change.kind !== 'changed' || !isOff(to, 'replace');
    if (to.type === 'File') return this.files.touches(from, to);
    if (['Anchor', 'Concat_fragment'].includes(to.type) || isOn(to, 'refreshonly')) return false;
    if (!from || isOn(from, 'noop')) return true;
    if (isAbsent(from) && isAbsent(to) && from.parameters?.ensure === to.parameters?.ensure) return false;
    if (to.type === 'Exec' && to.parameters?.creates !== undefined)
      return !sameValue(from.parameters?.creates, to.parameters.creates);
    return change.parameters.some((parameter) => asksForWork(to.type, parameter));
  }
}

function asksForWork(type: string, { name, from, to }: ParameterChange): boolean {
  const properties = PROPERTIES.get(type);
  if (!properties) return !INERT_PARAMETERS.includes(name);
  // A property that is no longer given stays as it is, and any version is `present`.
  const [before, after] = [from, to].map((value) => SYNONYMS.get(String(value)) ?? String(value));
  if (type === 'Package' && name === 'ensure' && (to === undefined || after === 'present'))
    return before === 'absent' || before === 'purged';
  return properties.includes(name) && to !== undefined && (typeof to === 'object' || before !== after);
}

function actsOnRefresh({ from, latest: to }: Pair): boolean {
  if (to.type === 'Anchor') return false;
  // What it creates is there by now, whether from this run or an earlier one.
  if (to.type === 'Exec') return to.parameters?.creates === undefined || isOn(to, 'refreshonly');
  // A service that was not running is at most started, and one that is to be stopped stays so.
  return to.type !== 'Service' || (from !== undefined && !isStopped(from) && !isStopped(to));
}

const isStopped = ({ parameters }: CatalogResource): boolean =>
  ['stopped', 'false'].includes(String(parameters?.ensure));
