// Holds `catwalk simulate` against real runs of `puppet apply`, on generated manifests whose only
// resources run /bin/true or /bin/false. Usage: node scripts/compare-simulation.js [RUNS] [SEED]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';

const CLI = join(import.meta.dirname, '../out/main/cli.js');
const TOP_LEVEL_ITEMS = 40;
const RELATIONSHIPS = 70;

/** Execs inside nested classes and defines. Relationships follow one hidden order, so that there is no cycle. */
function generate(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  const below = (limit) => numbers.pop() % limit;
  const shuffled = (items) =>
    items
      .map((item) => [below(1e6), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const definitions = [];
  const spans = [];
  const scenario = [];
  let clock = 0;

  function exec(name) {
    const fate = { 0: 'fail', 1: 'change', 2: 'change', 3: 'change', 4: 'change' }[below(50)];
    if (fate) scenario.push(`--${fate}`, `Exec[${name}]`);
    const noop = !fate && below(20) === 0;
    return `exec { '${name}': command => '/bin/${fate !== 'fail'}', refreshonly => ${!fate}, noop => ${noop} }`;
  }

  function item(depth) {
    const start = clock++;
    const name = `r${start}`;
    const kind = depth < 3 ? below(5) : 4;
    const body = kind > 1 ? '' : shuffled(Array.from({ length: below(5) }, () => item(depth + 1))).join('\n');
    if (kind < 2) definitions.push(`${kind === 0 ? 'class' : 'define'} ${name} {\n${body}\n}`);
    const ref = [`Class['${name}']`, `R${start}['x']`][kind] ?? `Exec['${name}']`;
    spans.push({ ref, start, end: clock++ });
    return [`contain ${name}`, `${name} { 'x': }`][kind] ?? exec(name);
  }

  const declarations = shuffled(Array.from({ length: TOP_LEVEL_ITEMS }, () => item(0)));
  const arrows = Array.from({ length: RELATIONSHIPS }, () => {
    const [first, second] = [0, 1].map(() => spans[below(spans.length)]).sort((a, b) => a.start - b.start);
    return first.end < second.start ? `${first.ref} ${below(3) === 0 ? '->' : '~>'} ${second.ref}` : '';
  });
  const stage = `stage { 'early': before => Stage['main'] } class early { ${exec('early')} } class { 'early': stage => early }`;
  return { manifest: [...definitions, ...declarations, ...arrows, stage].join('\n'), scenario };
}

function run(command, args) {
  const { error, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  if (error) throw new Error(`Could not run ${command}: ${error.message}`);
  return { stdout, stderr };
}

function askPuppet(folder, file) {
  const scratch = ['confdir', 'vardir', 'codedir', 'logdir', 'rundir', 'publicdir'].flatMap((name) => [
    `--${name}`,
    join(folder, 'puppet'),
  ]);
  const { stdout, stderr } = run('puppet', [
    'apply',
    '--evaltrace',
    '--verbose',
    '--color=false',
    ...scratch,
    file,
  ]);
  const execs = (message) =>
    Array.from((stdout + stderr).matchAll(new RegExp(`(Exec\\[\\w+\\]): ${message}`, 'g')), ([, ref]) => ref);
  const order = execs('Starting to evaluate');
  if (order.length === 0) throw new Error(`Puppet applied nothing:\n${stderr}`);
  return {
    order,
    refreshed: execs("Triggered 'refresh'"),
    skipped: execs('Skipping because of failed dependencies'),
  };
}

function askCatwalk(folder, scenario) {
  const { stdout, stderr } = run(process.execPath, [
    CLI,
    'simulate',
    folder,
    '--node',
    'test',
    '--puppet',
    '7',
    '--format',
    'json',
    ...scenario,
  ]);
  if (stdout === '') throw new Error(`Catwalk gave no answer:\n${stderr}`);
  const { steps } = JSON.parse(stdout);
  const refs = (outcome) =>
    steps.filter((step) => (outcome ?? step.outcome) === step.outcome).map(({ ref }) => ref);
  return { order: refs(), refreshed: refs('refreshed'), skipped: refs('skipped') };
}

const [runs = 10, firstSeed = 1] = process.argv.slice(2).map(Number);
for (let seed = firstSeed; seed < firstSeed + runs; seed += 1) {
  const { manifest, scenario } = generate(seed);
  const folder = mkdtempSync(join(tmpdir(), 'catwalk-simulation-'));
  const file = join(folder, 'manifests/site.pp');
  mkdirSync(join(folder, 'manifests'));
  writeFileSync(file, manifest);
  const [expected, found] = [askPuppet(folder, file), askCatwalk(folder, scenario)];
  const differences = Object.keys(expected).filter((part) => !isDeepStrictEqual(expected[part], found[part]));
  const counts = `${expected.order.length} resources, ${expected.refreshed.length} refreshed, ${expected.skipped.length} skipped`;
  console.log(
    `seed ${seed}: ${counts}: ${differences.length > 0 ? `${differences.join(' and ')} differ; see ${file}` : 'the same'}`,
  );
  if (differences.length > 0) process.exitCode = 1;
  else rmSync(folder, { recursive: true });
}
