import type { NodeStatus } from '../../../src-shared/basis';
import { FailureError } from '../../../src-shared/failure';
import type { Description } from '../../../src-shared/questions/description';
import type { Thing } from '../../../src-shared/questions/uses';
import { listOf } from '../../../src-shared/wording';
import { basisFor } from '../fleet/basis';
import { eachNode, statusIn, type Fleet } from '../fleet/each-node';
import { ChapterBuilder } from './chapter';

/** Without a name, all that the nodes get. */
async function describeNodes(fleet: Fleet, name?: string): Promise<Description> {
  const statuses = new Map<string, NodeStatus>();
  let builder: ChapterBuilder | undefined;
  for await (const { node, outcome } of eachNode(fleet, 'describe/nodeInventory', { name })) {
    statuses.set(node, statusIn(outcome));
    if (!outcome.ok || (name !== undefined && outcome.value.heads.length === 0)) continue;
    const { heads, items } = outcome.value;
    const roles = heads.map(
      ({ name: label, summary: detail, place }) => ({ topic: 'profile', label, detail, place }) as const,
    );
    builder ??= new ChapterBuilder(heads);
    builder.add(node, { ...outcome.value, items: name === undefined ? [...roles, ...items] : items });
  }
  builder ??= new ChapterBuilder([]);
  const chapter = builder.chapter(
    name ?? listOf(fleet.nodes),
    name === undefined ? undefined : builder.heads[0],
  );
  return { ...chapter, basis: await basisFor(fleet, statuses) };
}

const STAND_IN = 'stand-in.example.com';

function alone(fleet: Fleet, name: string): Fleet {
  const { snapshot } = fleet;
  const nodes = {
    ...snapshot.settings.nodes,
    [STAND_IN]: { classes: { [name]: {} }, ignoreNodeDefinitions: true },
  };
  return {
    ...fleet,
    nodes: [STAND_IN],
    snapshot: { ...snapshot, fleet: undefined, settings: { ...snapshot.settings, nodes } },
  };
}

async function describeDefinition(fleet: Fleet, { kind, name, place }: Thing): Promise<Description> {
  const description = await describeNodes(fleet, name);
  if (description.nodes.length > 0 || kind !== 'class') return { place, ...description };
  return { place, ...(await describeNodes(alone(fleet, name), name)), standsAlone: true };
}

/** `name` is a class, a define or a node. Fails with `no-such-class`. */
export async function descriptionOf(fleet: Fleet, name: string | undefined): Promise<Description> {
  if (name === undefined) return describeNodes(fleet);
  const { codebase, snapshot, signal } = fleet;
  const definition = await codebase.run('describe/definitionNamed', { ...snapshot, name }, { signal });
  if (definition) return describeDefinition(fleet, definition);
  if (fleet.nodes.includes(name)) return describeNodes({ ...fleet, nodes: [name] });
  const advice = await codebase.run('uses/suggestion', { ...snapshot, name }, { signal });
  throw new FailureError('no-such-class', `There is no class, define or node '${name}'.${advice}`);
}
