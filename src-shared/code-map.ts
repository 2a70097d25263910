/** The map of a codebase: which nodes take which roles, through which profiles, down to which modules. */
import type { Survey } from './api/overview';

const TIERS = ['Nodes', 'Roles', 'Profiles', 'Modules'] as const;

export interface MapItem {
  /** A role's or profile's class, a module's name, or `node NAME` for nodes that declare the same classes. */
  readonly id: string;
  readonly label: string;
  readonly tier: number;
  readonly nodes: Set<number>;
  readonly uses: Set<string>;
  readonly usedBy: Set<string>;
}

export type MapItems = ReadonlyMap<string, MapItem>;

const NAMED_TIERS: readonly [tier: number, name: RegExp][] = [
  [1, /(^|::|_)roles?::|^roles?(_(?!profile)|$)/],
  [2, /(^|::|_)profiles?::|^profiles?(_|$)/],
];
const MODULES = 3;

const moduleOf = (name: string): string => name.replace(/::.*/, '');

/** The `profiles` of `roles_profiles::profiles::x` counts, not its module's name. */
const tierByName = (name: string): number | undefined =>
  [name.replace(/^\w+::(?=(role|profile)s?::)/, ''), name]
    .flatMap((each) => NAMED_TIERS.find(([, pattern]) => pattern.test(each))?.[0] ?? [])
    .at(0);

export const isRole = (name: string): boolean => tierByName(name) === 1;

export const isProfile = (name: string): boolean => tierByName(name) === 2;

/**
 * Where no name says so, a role is a class that nodes declare and that puts other modules together,
 * and a profile is one that a role declares and that does the same.
 */
function tiersOf(uses: Survey['uses']): Map<string, number> {
  const tiers = new Map(
    uses.flatMap(({ used }) => [tierByName(used) ?? []].flat().map((tier) => [used, tier] as const)),
  );
  const composing = new Set(
    uses.filter(({ user, used }) => moduleOf(user) !== moduleOf(used)).map(({ user }) => user),
  );
  const named = new Set(tiers.values());
  const place = (tier: number, isAbove: (user: string) => boolean): void => {
    for (const { user, used } of named.has(tier) ? [] : uses)
      if (isAbove(user) && composing.has(used) && !tiers.has(used)) tiers.set(used, tier);
  };
  place(1, (user) => user === '');
  place(2, (user) => tiers.get(user) === 1);
  return tiers;
}

/** A role or a profile has an item of its own. Any other class is in that of its module. */
export const itemIdOf = (items: Pick<MapItems, 'has'>, name: string): string =>
  items.has(name) ? name : moduleOf(name);

export interface MapSource extends Pick<Survey, 'uses'> {
  nodes: readonly { name: string }[];
}

export function mapOf({ nodes, uses }: MapSource): MapItems {
  const tiers = tiersOf(uses);
  const items = new Map<string, MapItem>();
  function item(
    id: string,
    tier = tiers.get(id) ?? MODULES,
    label = id.replace(/^(\w+::)?(role|profile)s?::/, ''),
  ): MapItem {
    const found = items.get(id) ?? { id, label, tier, nodes: new Set(), uses: new Set(), usedBy: new Set() };
    items.set(id, found);
    return found;
  }
  function link(from: MapItem, to: MapItem): void {
    if (from === to) return;
    from.uses.add(to.id);
    to.usedBy.add(from.id);
  }
  const declared = nodes.map(() => new Set<string>());
  for (const use of uses) {
    const used = item(itemIdOf(tiers, use.used));
    for (const node of use.nodes) used.nodes.add(node);
    if (use.user) link(item(itemIdOf(tiers, use.user)), used);
    else for (const node of use.nodes) declared[node]?.add(used.id);
  }
  for (const members of alike(declared)) {
    const [first = 0] = members;
    const name = nodes[first]?.name ?? '';
    const group = item(`node ${name}`, 0, members.length > 1 ? `${name} +${members.length - 1}` : name);
    for (const node of members) group.nodes.add(node);
    for (const id of declared[first] ?? []) link(group, item(id));
  }
  return items;
}

function alike(declared: readonly Set<string>[]): number[][] {
  const groups = new Map<string, number[]>();
  declared.forEach((ids, node) => {
    const key = [...ids].sort().join();
    if (key) groups.set(key, [...(groups.get(key) ?? []), node]);
  });
  return [...groups.values()];
}

/** An item with all that leads to it and all that it leads to, on the nodes that have it. */
export function relatedTo(items: MapItems, id: string): Set<string> {
  const own = [...(items.get(id)?.nodes ?? [])];
  const sharesNode = (other: string): boolean => own.some((node) => items.get(other)?.nodes.has(node));
  const reach = (direction: 'uses' | 'usedBy'): Set<string> => {
    const found = new Set([id]);
    for (const each of found)
      for (const next of items.get(each)?.[direction] ?? [])
        if (!found.has(next) && sharesNode(next)) found.add(next);
    return found;
  };
  return new Set([...reach('uses'), ...reach('usedBy')]);
}

export interface MapColumn {
  readonly title: string;
  readonly items: readonly MapItem[];
  readonly leftOut: number;
}

/** The most used of each tier, each near what uses it so that few lines cross. */
export function columnsOf(items: readonly MapItem[], limit: number): MapColumn[] {
  const heights = new Map<string, number>();
  const heightOf = ({ usedBy }: MapItem): number => {
    const above = [...usedBy].flatMap((id) => heights.get(id) ?? []);
    return above.length > 0 ? above.reduce((sum, height) => sum + height) / above.length : Infinity;
  };
  const columns = TIERS.map((title, tier) => {
    const all = items
      .filter((item) => item.tier === tier)
      .sort((a, b) => b.nodes.size - a.nodes.size || a.label.localeCompare(b.label));
    const kept = all
      .slice(0, limit)
      .sort((a, b) => heightOf(a) - heightOf(b) || a.label.localeCompare(b.label));
    kept.forEach(({ id }, row) => heights.set(id, (row + 0.5) / kept.length));
    return { title, items: kept, leftOut: all.length - kept.length };
  });
  return columns.filter((column) => column.items.length > 0);
}
