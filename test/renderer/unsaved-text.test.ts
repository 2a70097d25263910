import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Page, Process } from '../support/pages';
import { temporaryFolder, temporaryHome, writeFiles } from '../support/workbench';

const PATH = 'notes.txt';

const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);
const textOf = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : '');

/** Two pages of one process and one of another. The model is the set of typed words that nobody has given up. */
class World {
  readonly owed = new Set<string>();
  readonly pages: Page[];
  private count = 0;

  constructor(
    readonly root: string,
    readonly processes: [Process, Process],
  ) {
    this.pages = [processes[0], ...processes].map((process) => new Page(process, PATH));
  }

  get onDisk() {
    return textOf(join(this.root, PATH));
  }

  newWord() {
    return `word${++this.count}`;
  }

  /** The user was shown both texts, and chose. */
  giveUp(text: string, inFavourOf = '') {
    const kept = wordsOf(inFavourOf);
    for (const word of wordsOf(text)) if (!kept.includes(word)) this.owed.delete(word);
  }

  /** As the watchers would. Pages hear of it only when they refresh, so that they can lag. */
  noticeDisk() {
    for (const { workbench } of this.processes) workbench.codebase.changed('disk');
  }

  async settle(pages = this.pages) {
    for (let round = 0; pages.some(({ isQuiet }) => !isQuiet); round++) {
      expect(round, 'the pages come to rest').toBeLessThan(50);
      for (const page of pages) {
        this.noticeDisk();
        await page.sendRequests();
        await page.takeAnswers();
      }
    }
  }
}

type Step = (page: Page, world: World) => unknown;

const IN_THE_EDITOR = {
  type({ buffer }, world) {
    const word = world.newWord();
    world.owed.add(word);
    buffer.edit(`${buffer.text} ${word}`);
  },
  erase({ buffer }, world) {
    const text = buffer.text.replace(/ \S+$/, '');
    world.giveUp(buffer.text, text);
    buffer.edit(text);
  },
  save: (page) => page.start(page.buffer.save()),
  revert(page, world) {
    world.giveUp(page.buffer.text, world.onDisk);
    page.start(page.buffer.revert());
  },
  closeAndDiscard(page, world) {
    if (!page.buffer.isUnsaved) return;
    world.giveUp(page.buffer.text, world.onDisk);
    page.buffer.discard();
    page.openFile();
  },
  keepMine({ buffer }, world) {
    const { collision } = buffer;
    if (collision && 'text' in collision) world.giveUp(collision.text, buffer.text);
    if (collision) buffer.keepEdits();
  },
  useTheirs({ buffer }, world) {
    if (buffer.collision?.kind !== 'rival') return;
    world.giveUp(buffer.text, buffer.collision.text);
    buffer.adoptRival();
  },
} satisfies Record<string, Step>;

const AROUND_IT = {
  sendOne: (page) => page.sendRequests(1),
  sendAll: (page) => page.sendRequests(),
  receive: (page) => page.takeAnswers(),
  settlePage: (page, world) => world.settle([page]),
  settleAll: (_, world) => world.settle(),
  refresh: (page) => page.refresh(),
  disconnect: (page) => page.disconnect(),
  connect: (page) => page.connect(),
  delete: (page) => void page.api.request('files/delete', { path: PATH }),
  async reload(page) {
    await page.disconnect();
    page.load();
  },
  async kill({ process }, world) {
    for (const page of world.pages) if (page.process === process) await page.disconnect();
    await process.restart();
  },
  /** What was saved is in git by then. */
  checkout(_, world) {
    world.giveUp(world.onDisk);
    writeFiles(world.root, { [PATH]: world.newWord() });
  },
} satisfies Record<string, Step>;

const STEPS: Record<string, Step> = { ...IN_THE_EDITOR, ...AROUND_IT };
const WEIGHTS: Record<string, number> = {
  type: 8,
  settlePage: 5,
  settleAll: 4,
  refresh: 3,
  save: 3,
  keepMine: 2,
  useTheirs: 2,
  connect: 2,
};

const steps = fc.array(
  fc.tuple(
    fc.oneof(
      ...Object.keys(STEPS).map((name) => ({ arbitrary: fc.constant(name), weight: WEIGHTS[name] ?? 1 })),
    ),
    fc.nat(2),
  ),
  { maxLength: 40, size: 'max' },
);

function trashedText(trash: string) {
  const entries = readdirSync(trash, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => textOf(join(parentPath, name)));
}

test('whatever pages, processes and git do, no typed text is lost without a question', async () => {
  const trash = join(temporaryHome(), 'trash');
  const root = temporaryFolder({ 'manifests/site.pp': '' });
  const processes: [Process, Process] = [new Process(root), new Process(root)];
  for (const process of processes) {
    await process.restart();
    onTestFinished(() => process.workbench.close());
  }

  async function begin() {
    writeFiles(root, { [PATH]: 'start' });
    rmSync(trash, { recursive: true, force: true });
    mkdirSync(trash);
    for (const {
      workbench: { drafts },
      shelf,
    } of processes) {
      drafts.reload();
      drafts.discard(drafts.list().map(({ id }) => id));
      while (shelf.length > 0) shelf.removeItem(shelf.key(0)!);
    }
    const world = new World(root, processes);
    await nextTurn();
    await world.settle();
    return world;
  }

  async function check(world: World) {
    for (const page of world.pages) page.connect();
    await nextTurn();
    await world.settle();
    // Each window gets the focus, and so finds what the other process has stored.
    for (const page of [...world.pages, ...world.pages]) {
      page.refresh();
      await nextTurn();
      await world.settle();
    }
    const drafts = processes[0].workbench.drafts.list().map(({ text }) => text);
    const kept = [world.onDisk, ...drafts, ...trashedText(trash)].flatMap(wordsOf);
    expect([...world.owed].filter((word) => !kept.includes(word))).toEqual([]);
    for (const { buffer } of world.pages) {
      expect(drafts.length > 0 ? drafts : [world.onDisk]).toContain(buffer.text);
      expect(buffer.collision?.kind === 'rival').toBe(new Set(drafts).size > 1);
    }
  }

  await fc.assert(
    fc.asyncProperty(steps, async (sequence) => {
      const world = await begin();
      try {
        for (const [name, index] of sequence) {
          const page = world.pages[index]!;
          world.noticeDisk();
          if (page.isLoaded || !(name in IN_THE_EDITOR)) await STEPS[name]!(page, world);
          await nextTurn();
        }
        await check(world);
      } finally {
        for (const page of world.pages) await page.disconnect();
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});
