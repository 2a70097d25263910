import { expect, onTestFinished, test } from 'vitest';
import { compile, toCatalog } from '../../src-main/compiler';
import { DEFAULT_SETTINGS } from '../../src-main/compiler/settings';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { watchCancellation } from '../../src-main/engine/workers/current-task';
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

function compileUntil(mark: number, steps: number) {
  let taken = 0;
  const node = { name: 'a.example.com', facts: {} };
  const isCancelled = () => ++taken > steps;
  const compilation = compile(new MemoryTree(codebase(mark)), node, DEFAULT_SETTINGS, { isCancelled });
  const notices = toCatalog(compilation).resources.filter(({ type }) => type === 'Notify');
  return { taken, messages: notices.map(({ parameters }) => String(parameters?.message)) };
}

test('wherever a compile is cancelled, it leaves nothing behind that changes the next', () => {
  const whole = compileUntil(-1, Infinity);
  expect(whole.messages).toEqual(['160', '160']);
  expect(compileUntil(-2, 0).messages).toEqual([]);
  for (let steps = 0; steps < whole.taken; steps++) {
    compileUntil(steps, steps);
    expect(compileUntil(steps, Infinity).messages, `after ${steps} steps`).toEqual(['160', '160']);
  }
});

test('a cancelled compile is not kept as the result for its node', async () => {
  const { api, reportOf } = await openWorkbench({ 'manifests/site.pp': "node 'a' { notify { 'kept': } }" });
  const flag = Int32Array.of(1);
  watchCancellation(flag);
  onTestFinished(() => void flag.fill(0));
  expect(await api.request('node/outline', { node: 'a' })).toMatchObject({ failure: { code: 'cancelled' } });
  flag.fill(0);
  const report = await reportOf({ node: 'a' });
  expect(report.catalog?.resources.at(-1)?.title).toBe('kept');
});
