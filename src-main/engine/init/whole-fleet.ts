/** One search under one set of rules: the machines, then the roles that none has, then their other platforms. */
import { groupBy } from '../../../src-shared/collections';
import { FailureError } from '../../../src-shared/failure';
import type { MadeUp, MadeUpRules, RoleGroup } from '../../../src-shared/settings';
import { withEdits, type Snapshot } from '../snapshot';
import { FleetSearch, type Work } from './fleet-search';
import { applied, compiles, isSound, type Change } from './guess';
import type { Outset, Start } from './tasks';

/** How often a branch for another system may turn out to be for none of the roles that get to it. */
const TRIES_FOR_BRANCH = 2;
const ON_OTHER_PLATFORM = { maxRounds: 5, maxPlatforms: 0 };

export interface Begun {
  readonly fleet: FleetSearch;
  readonly outset: Outset;
  readonly hiera: { path: string; text: string } | undefined;
  readonly rules?: MadeUpRules;
}

/** `guesses` are those that change which nodes there are, or how all of them are read. */
export async function begin(work: Work, detected: Snapshot, guesses: MadeUp): Promise<Begun> {
  const { codebase, signal } = work;
  const withMadeUp = (madeUp: MadeUp): Snapshot => ({
    ...detected,
    settings: { ...detected.settings, madeUp },
  });
  const known = { ...(await codebase.run('init/guessesSoFar', detected, { signal })), ...guesses };
  const imports = await codebase.run('init/guessAtImports', withMadeUp(known), { signal });
  const given = { ...known, stubs: { ...known.stubs, ...imports } };
  const hiera = await codebase.run('init/guessAtHiera', withMadeUp(given), { signal });
  const snapshot = hiera
    ? withEdits(withMadeUp(hiera.madeUp), { [hiera.path]: hiera.text })
    : withMadeUp(given);
  const outset = await codebase.run('init/outset', snapshot, { signal });
  return { fleet: new FleetSearch(work, snapshot, outset.madeUp, outset.facts), outset, hiera };
}

export async function searchFleet(begun: Begun, named: readonly string[] | undefined): Promise<Begun> {
  const { fleet, outset } = begun;
  const { snapshot, work } = fleet;
  const { codebase, signal } = work;

  /** Changes which roles have nodes, and gives all the nodes that there are then. */
  async function withRoles(roles: RoleGroup[]): Promise<readonly Start[]> {
    fleet.madeUp = { ...fleet.madeUp, roles };
    fleet.snapshot = { ...snapshot, settings: { ...snapshot.settings, madeUp: { ...outset.madeUp, roles } } };
    return (await codebase.run('init/outset', fleet.snapshot, { signal })).nodes;
  }

  let nodes: readonly Start[] = outset.nodes.filter(({ name }) => !named || named.includes(name));
  const stray = named?.find((name) => !nodes.some((node) => node.name === name));
  if (stray !== undefined)
    throw new FailureError('unknown-node', `There is no node '${stray}'. 'catwalk nodes' lists them.`);
  await fleet.searchAll(nodes.filter(({ origin }) => origin !== 'default'));
  const fallback = nodes.find(({ origin }) => origin === 'default');
  // Where every machine gets `node default`, what that includes needs no node of its own.
  const alone =
    fallback && nodes.length === 1 && outset.roles.length > 0
      ? (await fleet.search(fallback.name, [])).trial
      : undefined;
  // A machine may fail for one of its roles, while the others are sound.
  const trials = [...fleet.trials.values()];
  const working = trials.filter(compiles);
  const reached = new Set([
    ...(alone && compiles(alone) ? alone.roles : []),
    ...nodes.map(({ roleClass }) => roleClass),
    ...(working.length > 0 ? working : trials).flatMap(({ roles }) => roles),
  ]);
  const unreached = outset.roles.filter((name) => !named && !reached.has(name));
  if (unreached.length > 0) {
    nodes = await withRoles([...(fleet.madeUp.roles ?? []), { classes: unreached }]);
    await fleet.searchAll(nodes.filter((node) => node.origin !== 'default' && !fleet.trials.has(node.name)));
  }
  if (fallback) await searchFallback(fleet, fallback, nodes);

  const variants = named ? [] : await otherPlatforms(fleet, nodes);
  if (variants.length > 0) {
    const moved = new Set(variants.map(({ roleClass }) => roleClass));
    const single = (fleet.madeUp.roles ?? []).map((group) => ({
      ...group,
      classes: group.classes.filter((name) => !moved.has(name)),
    }));
    const byPlatforms = groupBy(variants, ({ platforms }) => [...platforms.keys()].join());
    const several = [...byPlatforms.values()].map((group) => ({
      classes: group.map(({ roleClass }) => roleClass),
      facts: [...group[0].platforms.keys()],
    }));
    nodes = await withRoles([...single.filter(({ classes }) => classes.length > 0), ...several]);
    for (const { node } of variants) fleet.forget(node);
    const renamed = variants.flatMap(({ roleClass, platforms }) => {
      const names = nodes.filter((each) => each.roleClass === roleClass).map(({ name }) => name);
      return [...platforms.values()].flatMap((changes, at) =>
        names[at] === undefined ? [] : { name: names[at], changes },
      );
    });
    const searches = codebase.each(renamed, async ({ name, changes }) => {
      const start = changes
        .filter(({ at }) => at[0] !== 'nodes' || at[2] !== 'facts')
        .map(({ at, value }) => ({ at: at[0] === 'nodes' ? at.with(1, name) : at, value }));
      return { name, result: await fleet.search(name, start, ON_OTHER_PLATFORM) };
    });
    for await (const { name, result } of searches) fleet.accept(name, result);
  }
  await fleet.settle();
  return begun;
}

/** Where roles have nodes, `node default` is for machines that nothing classified, and is often meant to fail. */
async function searchFallback(fleet: FleetSearch, fallback: Start, nodes: readonly Start[]): Promise<void> {
  const { name } = fallback;
  const hasOthers = nodes.some(
    (node) => node !== fallback && compiles(fleet.trials.get(node.name) ?? { status: 'failed' }),
  );
  const plain = hasOthers && (await fleet.search(name, [], { maxRounds: 0, maxPlatforms: 0 }));
  if (plain && compiles(plain.trial)) return fleet.accept(name, plain);
  const hasRoles = nodes.some(({ origin, roleClass }) => origin === 'role' || roleClass !== undefined);
  if (!plain || !hasRoles || !plain.trial.obstacles.some(({ isInSite }) => isInSite))
    return fleet.searchAll([fallback]);
  fleet.madeUp = applied(fleet.madeUp, [{ at: ['nodes', name, 'hidden'], value: true }]);
}

interface Variant {
  readonly node: string;
  readonly roleClass: string;
  /** With the guesses that each takes. */
  readonly platforms: Map<string, readonly Change[]>;
}

function ownGuesses(madeUp: MadeUp, node: string): Change[] {
  return Object.entries(madeUp.nodes?.[node] ?? {}).map(([setting, value]) => ({
    at: ['nodes', node, setting],
    value: value as Change['value'],
  }));
}

/** The roles that also compile on a platform which their tests name, or for which they have code that no node has run yet. */
async function otherPlatforms(fleet: FleetSearch, nodes: readonly Start[]): Promise<Variant[]> {
  const tries = new Map<string, number>();
  const variants: Variant[] = [];
  for (const { name: node, roleClass, platforms: given } of nodes) {
    const trial = fleet.trials.get(node);
    if (roleClass === undefined || !trial || !compiles(trial)) continue;
    const untried = trial.otherPlatforms.filter(
      ({ branch }) => given.length === 0 && (tries.get(branch) ?? 0) < TRIES_FOR_BRANCH,
    );
    const platforms = new Map<string, readonly Change[]>([[trial.platform, ownGuesses(fleet.madeUp, node)]]);
    for (const platform of new Set([...given.slice(1), ...untried.map((each) => each.platform)])) {
      if (platforms.has(platform)) continue;
      const start = [...ownGuesses(fleet.madeUp, node), { at: ['nodes', node, 'facts'], value: platform }];
      const { trial: result, changes } = await fleet.search(node, start, ON_OTHER_PLATFORM);
      if (isSound(result)) platforms.set(platform, changes);
      for (const { branch } of untried.filter((each) => each.platform === platform))
        tries.set(branch, isSound(result) ? TRIES_FOR_BRANCH : (tries.get(branch) ?? 0) + 1);
    }
    if (platforms.size > 1) variants.push({ node, roleClass, platforms });
  }
  return variants;
}
