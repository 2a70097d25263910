import { expect, test } from 'vitest';
import { compile, toCatalog } from '../../src-main/compiler';
import { DEFAULT_SETTINGS } from '../../src-main/compiler/settings';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { performTask } from '../../src-main/engine/workers/tasks';
import { Caches } from '../../src-main/source/caches';
import { openWorkbench } from '../support/workbench';

/** `mark` keeps each copy out of the others' caches. The function is long enough to be stopped, under Ruby's calls. */
const codebase = (mark: number) => ({
  'manifests/site.pp': `include m # ${mark}`,
  'modules/m/manifests/init.pp': `class m (M::Port $port = 80) { # ${mark}
    notify { 'template': message => template('m/t.erb') }
    notify { 'lambda': message => m::rescuing() || { m::twice($port) } }
  }`,
  'modules/m/types/port.pp': `type M::Port = Integer[1, 65535] # ${mark}`,
  'modules/m/functions/twice.pp': `function m::twice(M::Port $n) { 2000.each |$i| { $x = $i } $n * 2 } # ${mark}`,
  'modules/m/templates/t.erb': `<%# ${mark} %><%= begin; scope.call_function('m::twice', [@port]); rescue Exception; 'cut short'; end %>`,
  'modules/m/lib/puppet/functions/m/rescuing.rb': `Puppet::Functions.create_function(:'m::rescuing') do # ${mark}
    dispatch(:run) { block_param }
    def run; yield; rescue Exception; 'cut short'; end
  end`,
});

function compileUntil(caches: Caches, mark: number, steps: number) {
  let taken = 0;
  const node = { name: 'a.example.com', facts: {} };
  const isCancelled = () => ++taken > steps;
  const compilation = compile(new MemoryTree(codebase(mark), caches), node, DEFAULT_SETTINGS, {
    isCancelled,
  });
  const notices = toCatalog(compilation).resources.filter(({ type }) => type === 'Notify');
  return { taken, messages: notices.map(({ parameters }) => String(parameters?.message)) };
}

test('wherever a compile is cancelled, it leaves nothing behind that changes the next', () => {
  const caches = new Caches();
  const whole = compileUntil(caches, -1, Infinity);
  expect(whole.messages).toEqual(['160', '160']);
  expect(compileUntil(caches, -2, 0).messages).toEqual([]);
  for (let steps = 0; steps < whole.taken; steps++) {
    compileUntil(caches, steps, steps);
    expect(compileUntil(caches, steps, Infinity).messages, `after ${steps} steps`).toEqual(['160', '160']);
  }
});

test('a cancelled compile is not kept as the result for its node', async () => {
  const { workbench } = await openWorkbench({ 'manifests/site.pp': "node 'a' { notify { 'kept': } }" });
  const { codebase } = workbench;
  const input = { ...(await codebase.target({ node: 'a' })), format: 'report' };
  const worker = { home: codebase.engine.home, caches: new Caches() };
  const compileTask = (isCancelled: boolean) =>
    performTask('compile/compileToText', input, worker, () => isCancelled);
  await expect(compileTask(true)).rejects.toMatchObject({ code: 'cancelled' });
  const { json } = (await compileTask(false)) as { json: string };
  expect(JSON.parse(json).catalog.resources.at(-1).title).toBe('kept');
});

test('the search for problems also stops between its later stages, and can be taken up again', async () => {
  const { workbench } = await openWorkbench({ 'manifests/site.pp': "node 'a' { notice($unset) }" });
  const { codebase } = workbench;
  const target = await codebase.target({ node: 'a' });
  for (const checksPassed of [0, 1, 2]) {
    const worker = { home: codebase.engine.home, caches: new Caches() };
    let checks = 0;
    await expect(
      performTask('compile/findProblems', target, worker, () => checks++ >= checksPassed),
    ).rejects.toMatchObject({ code: 'cancelled' });
    expect(await performTask('compile/findProblems', target, worker, () => false)).toMatchObject({
      diagnostics: [{ code: 'unknown-variable' }],
    });
  }
});
