import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Watchdog } from '../../src-main/engine/workers/watchdog';
import { whyNotEvaluated } from '../../src-shared/diagnostic';
import { catwalk } from '../support/cli';
import { compileFiles, errorsIn } from '../support/compile';
import { storedFiles, storedText } from '../support/stored';
import { temporaryFolder, temporaryHome, temporaryRepository } from '../support/workbench';

const RUNAWAY = '1000000.each |$a| { 1000000.each |$b| { } }';

describe('counted work', () => {
  test('a runaway is stopped after the very same round each time', () => {
    const code = '100000.each |$a| { notify { "${a}": } 100.each |$b| { } }';
    const [first, second] = [1, 2].map(() => compileFiles(code, { timeLimitSeconds: 0.05 }).resources.length);
    expect(first).toBeGreaterThan(100);
    expect(first).toBeLessThan(1000);
    expect(second).toBe(first);
  });

  test('25,000 resources take less than a tenth of the limit', () => {
    const compilation = compileFiles('25000.each |$n| { file { "/srv/${n}": content => "line ${n}" } }');
    expect(errorsIn(compilation)).toEqual([]);
    expect(compilation.workSeconds).toBeLessThan(compilation.settings.timeLimitSeconds / 10);
  });

  test('sleeping in Ruby takes no time and no work', () => {
    const code = "inline_template('<% sleep 1000; Kernel.sleep 1000 %>')";
    expect(errorsIn(compileFiles(code, { timeLimitSeconds: 0.1 }))).toEqual([]);
  });

  test.each([
    ['a long loop', RUNAWAY, 'limit'],
    ['endless recursion, which Puppet stops too', 'define d { d { "${title}a": } } d { a: }', undefined],
    ['a long loop after an error', `fail(wrong)\n${RUNAWAY}`, undefined],
  ])('whether %s leaves the node not evaluated', (_, code, expected) => {
    const compilation = compileFiles(code, { timeLimitSeconds: 0.1 });
    expect(errorsIn(compilation)).not.toEqual([]);
    expect(whyNotEvaluated(compilation.problems)?.code).toBe(expected);
  });
});

describe('the watchdog', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  /** Watches tasks with a limit of 10 seconds. */
  function watching({ tasks = 1, countedMs = 0 } = {}) {
    const now = { elapsed: 0, processor: 0 };
    const watchdog = new Watchdog({ elapsed: () => now.elapsed, processor: () => now.processor });
    const stop = vi.fn();
    for (let count = 0; count < tasks; count++)
      watchdog.watch({ limitMs: 10_000, countedMs: () => countedMs, stop });
    function run(seconds: number, cores: number): void {
      for (let tick = 0; tick < 4 * seconds; tick++) {
        now.elapsed += 250;
        now.processor += 250 * cores;
        vi.advanceTimersByTime(250);
      }
    }
    return { now, run, stop };
  }

  test.each([
    ['with a core to itself', {}, 1, 10],
    ['with a tenth of a core', {}, 0.1, 100],
    ['beside other busy threads', {}, 4, 10],
    ['that shares a core with another', { tasks: 2 }, 1, 20],
    ['that has counted 5 seconds of work', { countedMs: 5000 }, 1, 20],
    ['that waits for ever', {}, 0, 200],
  ])('stops a task %s once it has had its time', (_, options, cores, seconds) => {
    const { run, stop } = watching(options);
    run(seconds - 1, cores);
    expect(stop).not.toHaveBeenCalled();
    run(2, cores);
    expect(stop).toHaveBeenCalled();
  });

  test('a night of sleep costs a task nothing', () => {
    const { now, run, stop } = watching();
    run(4, 1);
    now.elapsed += 8 * 3_600_000;
    run(4, 1);
    expect(stop).not.toHaveBeenCalled();
  });
});

describe.each([
  ['counted', RUNAWAY],
  [
    'uncounted',
    '$huge = 2.map |$n| { 60.reduce([1]) |$half, $_| { [$half, $half] } }\nnotice($huge[0] == $huge[1])',
  ],
])('past the limit on %s work', (kind, code) => {
  const commands = [
    ['compile'],
    ['check'],
    ['why', 'Notify[a]'],
    ['simulate'],
    ['unused'],
    ['query', 'select 1'],
    ['upgrade', '--puppet', '7', '--to', '8'],
    ['graph', '--format', 'dot'],
  ];

  test.each(kind === 'counted' ? commands : commands.slice(0, 3))(
    '%s says "not evaluated", and blames nothing on the code',
    async (command, ...rest) => {
      temporaryHome();
      vi.stubEnv('CATWALK_TIME_LIMIT', '1');
      const folder = temporaryFolder({ 'manifests/site.pp': `notify { a: }\n${code}` });
      const { stdout, stderr } = await catwalk(command, folder, ...rest, '--node', 'a');
      expect(stdout + stderr).toMatch(/not evaluated/i);
      expect(stdout + stderr).not.toMatch(/^error|\d error|does not compile|No problems/m);
    },
  );
});

describe('a comparison', () => {
  const site = (code: string) => ({
    'manifests/site.pp': `node a { @@notify { shared: } ${code} }\nnode b { Notify <<| |>> }`,
  });

  async function compare(code: string, node: string) {
    const home = temporaryHome();
    const folder = temporaryRepository(site(''), { edit: site(code) });
    const options = ['--from', 'HEAD', '--to', 'edit', '--node', node, '--format', 'json'];
    const { status, stdout } = await catwalk('diff', folder, ...options);
    return { status, node: JSON.parse(stdout).nodes[0], stored: storedFiles(home).map(storedText).join() };
  }

  const TOO_LARGE = '100.reduce(x) |$x, $_| { "${x}${x}" }';

  test('is stored when every node was evaluated', async () => {
    expect(await compare('notify { more: }', 'a')).toMatchObject({
      status: 2,
      stored: expect.stringContaining('Notify[more]'),
    });
  });

  test('has no new error at a limit, and is not stored', async () => {
    expect(await compare(TOO_LARGE, 'a')).toMatchObject({
      status: 3,
      node: { status: 'not-evaluated', problems: [{ kind: 'not-evaluated' }] },
      stored: expect.not.stringContaining('not-evaluated'),
    });
  });

  test('takes no export away from a collector when the exporter is at a limit', async () => {
    expect(await compare(TOO_LARGE, 'b')).toMatchObject({
      node: { incomplete: true, changes: [] },
    });
  });
});
