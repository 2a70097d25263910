/** Timing the built window, through the browser door in Chromium. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import { findChromium } from '../setup/chromium.js';
import { ROOT } from '../setup/project.js';
import { median } from './measure.js';

const KEY_INTERVAL_MS = 60;
const SETTLE_MS = 1000;
const FIRST_OVERVIEW_MS = 300_000;
const STARTS = 3;
const EDITS = 11;
/** About as long as it takes to see the welcome screen and choose a folder. */
const CHOOSING_MS = 4000;
/** The window closes older boxes to stay within 300. */
const BOXES = 285;
const OTHER_FOLDER = join(ROOT, 'resources/examples/bookshop/base');
const GRAPH_BOX = '[aria-label=Graph] [role=treeitem]';

/* global document, MutationObserver, requestAnimationFrame, window, MouseEvent, WheelEvent */

/** Runs in the page. */
function watchPage() {
  window.bench = { longestTask: 0, lastInput: 0 };
  for (const kind of ['keydown', 'pointerup'])
    document.addEventListener(kind, () => (window.bench.lastInput = performance.now()), true);
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries())
      window.bench.longestTask = Math.max(window.bench.longestTask, duration);
  }).observe({ type: 'longtask' });
}

/** Runs in the page. Gives the milliseconds from the last key or click until such an element holds the text. */
function untilShown([selector, text]) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)?.textContent.includes(text)) return;
      observer.disconnect();
      resolve(performance.now() - window.bench.lastInput);
    });
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
  });
}

/** Runs in the page. Turns the wheel or drags, once a frame, and gives the frames a second. */
async function framesDuring(canvas, gesture) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const at = {
    clientX: x + width / 2,
    clientY: y + height / 2,
    bubbles: true,
    cancelable: true,
    view: window,
  };
  const [frames, start] = [120, performance.now()];
  const views = new Set();
  if (gesture === 'pan') canvas.dispatchEvent(new MouseEvent('mousedown', at));
  for (let frame = 0; frame < frames; frame++) {
    const step = frame % 40 < 20 ? -1 : 1;
    if (gesture === 'pan')
      canvas.dispatchEvent(new MouseEvent('mousemove', { ...at, clientX: (at.clientX += 10 * step) }));
    else canvas.dispatchEvent(new WheelEvent('wheel', { ...at, deltaY: 60 * step }));
    await new Promise(requestAnimationFrame);
    views.add(canvas.querySelector(':scope > g').getAttribute('transform'));
  }
  canvas.dispatchEvent(new MouseEvent('mouseup', at));
  if (views.size < 10) throw new Error(`The graph did not ${gesture}.`);
  return (1000 * frames) / (performance.now() - start);
}

class BenchWindow {
  constructor(page) {
    this.page = page;
    this.graph = page.getByRole('region', { name: 'Graph', exact: true });
    this.boxes = this.graph.getByRole('treeitem');
  }

  async choose(query) {
    const field = this.page.locator('input[role=combobox]:focus');
    await field.fill(query);
    await this.page.locator('input[role=combobox][aria-activedescendant]').waitFor();
    await field.press('Enter');
  }

  async showGraphOf(node) {
    await this.page.getByRole('tab', { name: 'Explore' }).click();
    await this.page.getByRole('button', { name: /^Node: / }).click();
    await this.choose(node);
    await this.page.getByRole('button', { name: `Node: ${node}` }).waitFor();
    await this.boxes.first().waitFor();
  }

  firstGraph() {
    return this.page.waitForFunction((box) => document.querySelector(box), GRAPH_BOX);
  }

  /** From the welcome screen. Gives the milliseconds from the click until `awaited` is shown. */
  async openRecent(root, awaited = [GRAPH_BOX, '']) {
    const recent = this.page.getByTitle(root, { exact: true }).first();
    await recent.waitFor();
    await this.page.waitForTimeout(CHOOSING_MS);
    const shown = this.page.evaluate(untilShown, awaited);
    await recent.click();
    return shown;
  }

  /** Types a statement that reads an unset variable, again and again with a new name. */
  async typeInto(file, line) {
    const { page } = this;
    await page.keyboard.press('ControlOrMeta+p');
    await this.choose(`${file}:${line}`);
    await page.locator('.view-lines').waitFor();
    await page.waitForTimeout(3 * SETTLE_MS);
    await page.keyboard.press('Home');
    const [delays, tasks] = [[], []];
    for (let edit = 0; edit < EDITS; edit++) {
      await page.evaluate(() => (window.bench.longestTask = 0));
      const shown = page.evaluate(untilShown, ['[aria-label=Problems]', `unset_${edit}_`]);
      await page.keyboard.type(`notice $unset_${edit}_`, { delay: KEY_INTERVAL_MS });
      delays.push(await shown);
      await page.keyboard.press('Escape');
      await page.keyboard.press('Shift+Home');
      await page.waitForTimeout(SETTLE_MS);
      tasks.push(await page.evaluate(() => window.bench.longestTask));
    }
    return { problems: median(delays), tasks };
  }

  /** Opens classes until there are enough boxes, and gives the time that each took. */
  async openClasses() {
    const delays = [];
    const closed = this.boxes.and(this.page.locator('[aria-expanded=false]')).first();
    while ((await this.boxes.count()) < BOXES && (await closed.count()) > 0) {
      const name = JSON.stringify(await closed.getAttribute('aria-label'));
      const shown = this.page.evaluate(untilShown, [`[aria-label=${name}][aria-expanded=true]`, '']);
      await closed.locator('[data-sign]').first().dispatchEvent('pointerup');
      await closed.locator('[data-sign]').first().dispatchEvent('click');
      delays.push(await shown);
      await this.page.waitForTimeout(SETTLE_MS / 5);
    }
    return median(delays);
  }

  async frameRate(gesture) {
    const canvas = this.graph.getByRole('tree');
    await canvas.press('0');
    await this.page.waitForTimeout(SETTLE_MS);
    return canvas.evaluate(framesDuring, gesture);
  }
}

/** Starts Catwalk on `root`, or on the welcome screen. `work` gets the window, and the time at which the process was started. */
async function withWindow(browser, root, home, work) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(watchPage);
  const started = performance.now();
  const args = [join(ROOT, 'out/main/cli.js'), 'open', '--browser', '--no-launch', '--port', '0'];
  if (root) args.push(root);
  const door = spawn(process.execPath, args, { env: { ...process.env, CATWALK_HOME: home } });
  try {
    const [address] = await once(createInterface(door.stdout), 'line');
    await page.goto(address);
    return await work(new BenchWindow(page), started);
  } finally {
    await page.close();
    door.kill();
    await once(door, 'exit');
  }
}

/** Seconds from choosing a folder in a new process to the overview of all its nodes, whose results are stored. */
export async function timeOverview({ root, home, nodeCount }) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const awaited = ['[aria-label=Summary] header', `compile${nodeCount}`];
  try {
    await withWindow(browser, root, home, async ({ page }) => {
      await page.getByRole('tab', { name: 'Overview' }).click();
      await page.locator(awaited[0], { hasText: awaited[1] }).waitFor({ timeout: FIRST_OVERVIEW_MS });
      await page.waitForTimeout(SETTLE_MS);
    });
    const delays = [];
    for (let run = 0; run < STARTS; run++)
      delays.push(await withWindow(browser, undefined, home, (bench) => bench.openRecent(root, awaited)));
    return median(delays) / 1000;
  } finally {
    await browser.close();
  }
}

/** Rows of a name, a number and its unit. `line` is a blank line inside a class that the node includes. */
export async function timeWindow({ root, home, node, file, line }) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const session = (work) => withWindow(browser, root, home, work);
  try {
    // The view and the node are remembered, so the starts that follow go straight to this graph.
    await session(async (bench) => {
      await bench.showGraphOf(node);
      await bench.page.waitForTimeout(SETTLE_MS);
    });
    const untilGraph = async (bench, started) => {
      await bench.firstGraph();
      return performance.now() - started;
    };
    const fromWelcome = () => withWindow(browser, undefined, home, (bench) => bench.openRecent(root));
    const [starts, reopenings, openings] = [[], [], []];
    for (let run = 0; run < STARTS; run++) {
      starts.push(await session(untilGraph));
      reopenings.push(await fromWelcome());
      // Catwalk prepares for the folder that was open last, so another one goes between.
      await withWindow(browser, OTHER_FOLDER, home, async () => {});
      openings.push(await fromWelcome());
    }
    return await session(async (bench, started) => {
      await untilGraph(bench, started);
      const { problems, tasks } = await bench.typeInto(file, line);
      const opening = await bench.openClasses();
      const boxes = await bench.boxes.count();
      return [
        ['start to first graph', median(starts), 'ms'],
        ['opening the last folder to first graph', median(reopenings), 'ms'],
        ['opening another folder to first graph', median(openings), 'ms'],
        ['last key to problems', problems, 'ms'],
        ['longest task of an edit (0: under 50)', median(tasks), 'ms'],
        ['longest task of all edits', Math.max(...tasks), 'ms'],
        ['opening a class', opening, 'ms'],
        [`pan, ${boxes} boxes`, await bench.frameRate('pan'), 'frames/s'],
        [`zoom, ${boxes} boxes`, await bench.frameRate('zoom'), 'frames/s'],
      ];
    });
  } finally {
    await browser.close();
  }
}
