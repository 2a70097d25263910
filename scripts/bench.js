/** `npm run bench [-- WORD...]`: times the workloads whose names hold one of the words, or all of them. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { timeEditor } from './bench/editor.js';
import { makeFleet, makeLargeCodebase, nodeName, writeFiles } from './bench/fleet.js';
import { timeOverview, timeWindow } from './bench/window.js';
import { median, runCatwalk, timeEdits } from './bench/measure.js';

const [CONTROLLER, WEB] = [nodeName(0), nodeName(1)];
const EDITS = 31;
const CHANGED = 2;
/** The line is a blank one in the class. */
const EDITED = { file: 'modules/service0/manifests/init.pp', line: 13 };

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'catwalk-bench-')));
const newFolder = () => mkdtempSync(join(scratch, 'run-'));

const fleets = new Map();

function fleet(nodeCount) {
  if (!fleets.has(nodeCount)) fleets.set(nodeCount, makeFleet(newFolder(), nodeCount));
  return fleets.get(nodeCount);
}

/** Each run starts with an empty data folder, unless one is given. */
function timed(args, { runs = 3, home, status } = {}) {
  const results = Array.from({ length: runs }, () => runCatwalk(args, { home: home ?? newFolder(), status }));
  const middle = median(results.map(({ seconds }) => seconds));
  return results.find(({ seconds }) => seconds === middle);
}

const allNodes = (count) =>
  timed(['compile', fleet(count), '--all-nodes', '--jobs', '1', '--no-cache'], { runs: 1 });
const editing = (node, count = EDITS) =>
  timeEdits({ root: fleet(12), home: newFolder(), node, ...EDITED }, count);

async function longEditing() {
  const { seconds, peaks } = await editing(WEB, 1000);
  const halves = ['first', 'second'];
  return { seconds, details: peaks.map((peak, half) => [`peak in the ${halves[half]} half`, peak, 'MB']) };
}

const inWindow = async (node) => ({
  details: await timeWindow({ root: fleet(12), home: newFolder(), node, ...EDITED }),
});

const inEditor = async (service) => ({
  details: await timeEditor({
    root: fleet(12),
    home: newFolder(),
    file: `modules/service${service}/manifests/init.pp`,
    parameter: 'port',
    value: String(8000 + 10 * service),
  }),
});

/** With an empty store, and then in a new process with what `before` has stored. */
function again(args, { before = args, status } = {}) {
  const home = newFolder();
  const cold = timed(args, { runs: 1, status });
  timed(before, { runs: 1, home, status });
  const stored = timed(args, { runs: 1, home, status });
  const details = [
    ['with an empty store', cold.seconds * 1000, 'ms'],
    ['faster by', cold.seconds / stored.seconds, 'times'],
  ];
  return { ...stored, details };
}

const branchDiff = (count, branch) => ['diff', fleet(count), '--from', 'production', '--to', branch];

function manifest(text) {
  const root = newFolder();
  writeFiles(root, { 'manifests/site.pp': text });
  return timed(['compile', root, '--node', WEB, '--puppet', '8'], { runs: 1 });
}

const chain = (length) =>
  manifest(`file { '/f0': } Integer[1, ${length - 1}].each |$n| {
    file { "/f\${n}": content => "\${n}", require => File["/f\${$n - 1}"] }
  }`);

const collectors = (count) =>
  manifest(`${count}.each |$n| { package { "p\${n}": } file { "/f\${n}": } } Package <| |> -> File <| |>`);

let large;

const validating = (path) =>
  timed(['validate', join((large ??= makeLargeCodebase(newFolder(), 3500)), path)]);

async function importing(count) {
  const server = spawn(process.execPath, [join(import.meta.dirname, 'bench/puppetdb.js'), String(count)]);
  try {
    const [port] = await once(server.stdout, 'data');
    return timed(['import', fleet(12), `http://127.0.0.1:${Number(port)}`], { runs: 1 });
  } finally {
    server.kill();
  }
}

const WORKLOADS = {
  'cold web node': () => timed(['compile', fleet(12), '--node', WEB]),
  'cold controller': () => timed(['compile', fleet(12), '--node', CONTROLLER]),
  'diff of 12 nodes': () => timed(branchDiff(12, 'ports'), { status: CHANGED }),
  'stored diff, repeated': () => again(branchDiff(12, 'ports'), { status: CHANGED }),
  'stored base, 1 of 120 nodes': () =>
    again(branchDiff(120, 'one-node'), { before: branchDiff(120, 'ports'), status: CHANGED }),
  'stored check of 120': () => again(['check', fleet(120)]),
  'stored query of 120': () => again(['query', fleet(120), 'Package[*]']),
  'stored unused of 120': () => again(['unused', fleet(120)]),
  'stored overview of 120': async () => ({
    seconds: await timeOverview({ root: fleet(120), home: newFolder(), nodeCount: 120 }),
  }),
  'edit, web node': () => editing(WEB),
  'edit, controller': () => editing(CONTROLLER),
  'edit, 1,000 times': longEditing,
  'window, web node': () => inWindow(WEB),
  'window, controller': () => inWindow(CONTROLLER),
  'language server, web node': () => inEditor(19),
  'language server, controller': () => inEditor(60),
  'validate one file of 3,500': () => validating(EDITED.file),
  'validate 3,500 manifests': () => validating('.'),
  'chain of 2,500 resources': () => chain(2500),
  'chain of 25,000 resources': () => chain(25_000),
  'collectors, 316 × 316': () => collectors(316),
  'collectors, 1,000 × 1,000': () => collectors(1000),
  'fleet of 120, one thread': () => allNodes(120),
  'fleet of 1,200, one thread': () => allNodes(1200),
  'import of 5,000 nodes': () => importing(5000),
};

const row = (name, ...cells) =>
  console.log(name.padEnd(28) + cells.map((cell = '') => cell.padStart(10)).join(''));

const words = process.argv.slice(2);
const chosen = Object.keys(WORKLOADS).filter(
  (name) => words.length === 0 || words.some((word) => name.includes(word)),
);
try {
  if (chosen.length === 0) throw new Error(`Choose among: ${Object.keys(WORKLOADS).join('; ')}.`);
  console.log(
    `Node ${process.version}, ${availableParallelism()} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`,
  );
  row('', 'wall, s', 'CPU, s', 'peak, MB');
  for (const name of chosen) {
    const { seconds, cpuSeconds, megabytes, details = [] } = await WORKLOADS[name]();
    row(name, seconds?.toFixed(3), cpuSeconds?.toFixed(2), megabytes?.toFixed(0));
    for (const [what, amount, unit] of details) console.log(`  ${what}: ${amount.toFixed(0)} ${unit}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
