import type { NodeStatus } from '../../../src-shared/basis';
import { groupBy } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import type { EditEffect } from '../../../src-shared/edit-effect';
import { FailureError } from '../../../src-shared/failure';
import {
  THING_TITLES,
  type ReachedResource,
  type Thing,
  type Uses,
} from '../../../src-shared/questions/uses';
import { effectOf } from '../edits/effect';
import { basisFor } from '../fleet/basis';
import { eachNode, statusIn, type Fleet } from '../fleet/each-node';
import { Tally } from '../fleet/tally';
import type { Named } from './tasks';

interface Gathered {
  thing: Thing;
  exists: boolean;
  nodes: string[];
  sites: Tally<Place>;
  resources: Tally<ReachedResource>;
}

const byPlace = ({ place: a }: { place: Place }, { place: b }: { place: Place }): number =>
  (a.file ?? '').localeCompare(b.file ?? '', 'en') || (a.line ?? 0) - (b.line ?? 0);

function groupsOf(resources: Tally<ReachedResource>): Uses['groups'] {
  const groups = [...groupBy(resources.all, ({ nodes }) => nodes.join('\n')).values()];
  return groups
    .map((members) => ({
      nodes: members[0].nodes,
      resources: members
        .map(({ item }) => item)
        .sort((a, b) => Number(!!a.possibly) - Number(!!b.possibly) || a.ref.localeCompare(b.ref, 'en')),
    }))
    .sort((a, b) => b.nodes.length - a.nodes.length);
}

/** Fails with `no-such-thing`. */
export async function usesIn(fleet: Fleet, named: Named): Promise<Uses> {
  const { codebase, snapshot, signal } = fleet;
  const { things, entries } = await codebase.run('uses/candidates', { ...snapshot, ...named }, { signal });
  const all = things.map((thing): Gathered => ({
    thing,
    exists: thing.place !== undefined || (thing.kind === 'key' && entries.length > 0),
    nodes: [],
    sites: new Tally(({ file, line }) => [file, line]),
    resources: new Tally(({ place, ...how }) => how),
  }));
  const statuses = new Map<string, NodeStatus>();
  for await (const { node, outcome } of eachNode(fleet, 'uses/nodeUses', { things })) {
    statuses.set(node, statusIn(outcome));
    all.forEach((gathered, index) => {
      const uses = outcome.ok ? outcome.value.uses[index] : undefined;
      if (!uses) return;
      gathered.exists ||= uses.isKnown;
      if (uses.isReached) gathered.nodes.push(node);
      gathered.sites.add(node, uses.sites);
      gathered.resources.add(node, uses.resources);
    });
  }
  const [found, ...others] = all.filter(({ exists }) => exists);
  if (!found) {
    const what = named.kind
      ? THING_TITLES[named.kind]
      : 'class, define, function, module, file, Hiera key or fact';
    const advice = await codebase.run('uses/suggestion', { ...snapshot, name: named.name }, { signal });
    throw new FailureError('no-such-thing', `No ${what} named '${named.name}' is known.${advice}`);
  }
  const sites = found.sites.all.map(({ item, nodes }) => ({ place: item, nodes }));
  const idle =
    found.thing.kind === 'key'
      ? entries.filter(({ file }) => !sites.some(({ place }) => place.file === file))
      : [];
  return {
    thing: found.thing,
    others: others.map(({ thing }) => thing),
    nodes: found.nodes,
    sites: [...sites.sort(byPlace), ...idle.map((place) => ({ place, nodes: [] }))],
    groups: groupsOf(found.resources),
    basis: await basisFor(fleet, statuses),
  };
}

/** Fails with `not-deletable`. */
export async function effectOfDeleting(fleet: Fleet, named: Named): Promise<EditEffect> {
  const { codebase, snapshot, signal } = fleet;
  return effectOf(fleet, await codebase.run('uses/deletion', { ...snapshot, ...named }, { signal }));
}
