import type { ClassUse } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { outcomeOf } from '../../../src-shared/failure';
import { DEFAULT_VIEW } from '../../../src-shared/graph/options';
import { REDACTED } from '../../../src-shared/json';
import type { Chapter, Handbook, Item } from '../../../src-shared/questions/description';
import { listOf } from '../../../src-shared/wording';
import { basisFor } from '../fleet/basis';
import { eachNode, statusIn, type Fleet } from '../fleet/each-node';
import { Tally } from '../fleet/tally';
import { DRAWING_TIME_LIMIT_MS } from '../graph/limits';
import { ChapterBuilder, identityOf } from './chapter';
import type { NodeInventory } from './tasks';

/** Each costs a compile, a layout and some 200 kB. */
const MOST_PICTURES = 24;

const isWhole = ({ nodes, failed }: Chapter): boolean => nodes.some((node) => !failed.includes(node));

/** Each is named for the classes that set it apart, or else for its nodes. */
function chaptersOf(builders: readonly ChapterBuilder[]): Chapter[] {
  const withHeads = builders.filter(({ heads }) => heads.length > 0);
  const isEverywhere = (name: string): boolean =>
    withHeads.length > 1 && withHeads.every(({ heads }) => heads.some((head) => head.name === name));
  const chapters = builders.map((builder) => {
    const distinct = builder.heads.filter(({ name }) => !isEverywhere(name));
    const heads = distinct.length > 0 ? distinct : builder.heads;
    const chapter = builder.chapter(
      listOf(heads.map(({ name }) => name)),
      heads.length === 1 ? heads[0] : undefined,
    );
    const listed = heads.length > 1 ? heads : [];
    const parts = listed.map(({ name, summary, place }): Item => ({
      topic: 'profile',
      label: name,
      detail: summary,
      place,
    }));
    return {
      ...chapter,
      name: chapter.name || listOf(chapter.nodes, 2),
      items: [...parts, ...chapter.items],
    };
  });
  return chapters.sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** A node with nothing in its catalog, such as a bare `node default`, has no say. Nor has a failed one, while most compile. */
function commonTo(chapters: readonly Chapter[]): Item[] {
  const filled = chapters.filter(({ items }) => items.length > 0);
  const whole = filled.filter(isWhole);
  const [first, ...others] = whole.length > filled.length / 2 ? whole : filled;
  if (!first || others.length === 0) return [];
  const evenIn = ({ items }: Chapter): Item[] => items.filter(({ nodes }) => !nodes);
  const sets = others.map((chapter) => new Set(evenIn(chapter).map(identityOf)));
  return evenIn(first).filter((item) => sets.every((set) => set.has(identityOf(item))));
}

/** For the roles with the most nodes. One that cannot be drawn goes without. */
async function drawGraphs(
  { codebase, snapshot, signal, progress }: Fleet,
  chapters: readonly Chapter[],
): Promise<void> {
  const wanted = chapters
    .filter((chapter) => isWhole(chapter) && chapter.items.length > 0)
    // A graph would show the title in which the description has hidden a likely secret.
    .filter(({ items }) => !items.some(({ label }) => label.includes(REDACTED)))
    .sort((a, b) => b.nodes.length - a.nodes.length)
    .slice(0, MOST_PICTURES);
  const drawings = codebase.each(wanted, async (chapter) => {
    const [node = ''] = chapter.nodes;
    const outcome = await outcomeOf(async () => {
      const graph = await codebase.run('graph/read', { ...snapshot, node }, { signal, background: true });
      const job = { graph, view: DEFAULT_VIEW, format: 'svg', theme: 'light', title: chapter.name } as const;
      return codebase.run('graph/draw', job, {
        signal,
        background: true,
        timeLimitMs: DRAWING_TIME_LIMIT_MS,
      });
    });
    if (outcome.ok) chapter.graph = { node, svg: outcome.value.content };
  });
  for (let done = 1; !(await drawings.next()).done; done++) progress?.({ done, total: wanted.length });
  signal?.throwIfAborted();
}

export async function handbookOf(
  fleet: Fleet,
  pictures: boolean,
): Promise<Omit<Handbook, 'name' | 'revision'>> {
  const { codebase, snapshot, signal } = fleet;
  const statuses = new Map<string, NodeStatus>();
  const builders = new Map<string, ChapterBuilder>();
  const uses = new Tally<ClassUse>(({ user, used }) => [user, used]);
  const modules = new Tally<string>((name) => name);
  const errors = new Tally<NonNullable<NodeInventory['error']>>((error) => error);
  let madeUp = 0;
  for await (const { node, outcome } of eachNode(fleet, 'describe/nodeInventory')) {
    statuses.set(node, statusIn(outcome));
    if (!outcome.ok) {
      errors.add(node, [{ message: outcome.failure.message, place: {} }]);
      continue;
    }
    const inventory = outcome.value;
    const key = inventory.heads
      .map(({ name }) => name)
      .sort()
      .join();
    const builder = builders.get(key) ?? new ChapterBuilder(inventory.heads);
    builders.set(key, builder);
    builder.add(node, inventory);
    uses.add(node, inventory.uses);
    modules.add(node, inventory.modules);
    errors.add(node, inventory.error ? [inventory.error] : []);
    madeUp += Number(inventory.hasMadeUpFacts);
  }
  const chapters = chaptersOf([...builders.values()]);
  if (pictures) await drawGraphs(fleet, chapters);
  const common = commonTo(chapters);
  const told = new Set(common.map(identityOf));
  const layout = await codebase.run('describe/layout', snapshot, { signal });
  const users = new Map(modules.all.map(({ item, nodes }) => [item, nodes.length]));
  const positions = new Map(fleet.nodes.map((node, index) => [node, index]));
  return {
    ...layout,
    modules: layout.modules.map((module) => ({ ...module, nodes: users.get(module.name) ?? 0 })),
    madeUp,
    map: {
      nodes: fleet.nodes.map((name) => ({ name })),
      uses: uses.all.map(({ item, nodes }) => ({
        ...item,
        nodes: nodes.flatMap((node) => positions.get(node) ?? []),
      })),
    },
    common,
    chapters: chapters.map((chapter) => ({
      ...chapter,
      items: chapter.items.filter((item) => !told.has(identityOf(item))),
    })),
    errors: errors.all
      .map(({ item, nodes }) => ({ ...item, nodes }))
      .sort((a, b) => b.nodes.length - a.nodes.length),
    basis: await basisFor(fleet, statuses),
  };
}
