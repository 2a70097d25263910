import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../src-main/compiler/limits';
import { catwalk } from '../support/cli';
import { compileFiles, errorsIn } from '../support/compile';
import { openWorkbench, temporaryFolder, temporaryHome, type Files } from '../support/workbench';

const INIT = 'modules/bad/manifests/init.pp';
const BINARY = Uint8Array.from({ length: 5000 }, (_, index) => (index * 989) % 256);

const aliasBomb = Array.from(
  { length: 12 },
  (_, level) => `a${level}: &a${level} [${Array(9).fill(level === 0 ? 'x' : `*a${level - 1}`)}]`,
).join('\n');

/** The node `faulty` runs `code`, on the second line of its class; `good` is compiled after it. */
const fleet = (code: string, files: Files = {}) => ({
  'manifests/site.pp': 'node faulty { include bad }\nnode good { notify { fine: } }',
  'hiera.yaml': 'version: 5\nhierarchy: [{name: node, path: "%{trusted.certname}.yaml"}]',
  [INIT]: `class bad {\n${code}\n}`,
  ...files,
});

async function errorOfFaultyNode(codebase: string | Files) {
  const { call } = await openWorkbench(codebase);
  const { nodes, problems } = await call('overview/survey', {});
  expect(nodes).toMatchObject([{ name: 'faulty' }, { name: 'good', state: 'ok' }]);
  const [{ code, place, message }] = problems;
  return `${place.file}:${place.line} ${code}: ${message} (${nodes[0].status})`;
}

test.each<[string, string, Files, RegExp]>([
  [
    'an endless function',
    'bad::f()',
    { 'modules/bad/functions/f.pp': 'function bad::f() { bad::f() }' },
    /f\.pp:1 limit/,
  ],
  [
    'an endless define',
    'bad::d { a: }',
    { 'modules/bad/manifests/d.pp': 'define bad::d { bad::d { "${title}a": } }' },
    /d\.pp:1 limit.*\(failed\)/,
  ],
  [
    'a template that renders itself',
    "epp('bad/t')",
    { 'modules/bad/templates/t.epp': "<%= epp('bad/t') %>" },
    /t\.epp:1 limit/,
  ],
  ['100,000 brackets', '['.repeat(100_000), {}, /init\.pp:2 limit.*\(not-evaluated\)/],
  ['a doubling string', '100.reduce(x) |$x, $_| { "${x}${x}" }', {}, /init\.pp:2 limit.*\(not-evaluated\)/],
  [
    'a backtracking regex',
    String.raw`notice('${'a'.repeat(60)}!' =~ /^(a+)+\1$/)`,
    {},
    /init\.pp:2 limit.*\(not-evaluated\)/,
  ],
  [
    'an alias bomb',
    'lookup(a11)',
    { 'data/faulty.yaml': aliasBomb },
    /faulty\.yaml:\d+ .*aliases.*\(not-evaluated\)/,
  ],
  [
    'a binary manifest',
    'include bad::b',
    { 'modules/bad/manifests/b.pp': BINARY },
    /b\.pp:1 syntax.*\(failed\)/,
  ],
  [
    'binary Hiera data',
    'lookup(a)',
    { 'data/faulty.yaml': BINARY },
    /faulty\.yaml:1 .*not UTF-8.*\(failed\)/,
  ],
])('%s stops only its own node, with the place', async (_, code, files, expected) => {
  expect(await errorOfFaultyNode(fleet(code, files))).toMatch(expected);
});

test('so does a link to itself, and a link to a folder above stops nothing', async () => {
  const folder = temporaryFolder(fleet("file('bad/loop')", { 'modules/bad/files/a': '' }));
  symlinkSync('loop', join(folder, 'modules/bad/files/loop'));
  symlinkSync('../..', join(folder, 'modules/bad/files/up'));
  expect(await errorOfFaultyNode(folder)).toMatch(/init\.pp:2 .*leads back to itself.*\(failed\)/);
});

test('so does a catalog of too many resources', async () => {
  const { resources } = LIMITS;
  // Reaching the real limit takes many seconds.
  Object.assign(LIMITS, { resources: 500 });
  onTestFinished(() => void Object.assign(LIMITS, { resources }));
  expect(await errorOfFaultyNode(fleet('600.each |$n| { notify { "${n}": } }'))).toMatch(
    /init\.pp:2 limit: .*500 resources.*\(not-evaluated\)/,
  );
});

test.each([
  ['a loop in a template', "inline_template('<% loop {} %>')"],
  ['a loop that sleeps', "inline_template('<% loop { sleep 1 } %>')"],
  ['a wait for nothing', "inline_template('<% IO.select(nil, nil, nil, 1000) %>')"],
  ['a wait for the clock', "inline_template('<% from = Time.now; nil while Time.now - from < 5 %>')"],
  [
    'a loop that rescues everything',
    "inline_template('<% loop { begin; loop {}; rescue Exception; end } %>')",
  ],
  ['a backtracking regex in Ruby', String.raw`inline_template('<%= ("a" * 60 + "!") =~ /^(a+)+\1$/ %>')`],
  ['a function that calls itself twice', 'function f($n) { if $n > 0 { f($n - 1) f($n - 1) } } f(80)'],
  ['a loop of lookups', '1000000.each |$a| { lookup(absent, undef, undef, 1) }'],
  ['a loop in Puppet', '1000000.each |$a| { 1000000.each |$b| { } }'],
])('%s is stopped at the limit on work, with the place', (_, code) => {
  const quick = "notice(inline_template('<%= 1 %>'))";
  expect(errorsIn(compileFiles(`\n${code}`, { timeLimitSeconds: 0.1 }))).toMatchObject([
    { code: 'limit', place: { line: 2 } },
  ]);
  expect(errorsIn(compileFiles(quick))).toEqual([]);
});

// Only a worker's stack is deep enough to reach the limit on calls.
test("endless recursion is the code's error", async () => {
  temporaryHome();
  const folder = temporaryFolder(
    fleet('bad::f()', { 'modules/bad/functions/f.pp': 'function bad::f() { bad::f() }' }),
  );
  const { stdout } = await catwalk('check', folder, '--format', 'json');
  expect(JSON.parse(stdout).basis).toMatchObject({ failed: ['faulty'], notEvaluated: [] });
});

test('a node that fills the memory of its worker fails alone', async () => {
  temporaryHome();
  vi.stubEnv('CATWALK_MEMORY_LIMIT', '256');
  vi.stubEnv('CATWALK_TIME_LIMIT', '100');
  const folder = temporaryFolder(fleet("$kept = 100000.map |$n| { sprintf('%99999s', $n).upcase }"));
  const { stdout } = await catwalk('compile', folder, '--all-nodes', '--format', 'report', '--jobs', '1');
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { node: 'faulty', catalog: null, diagnostics: [{ code: 'memory-limit', file: INIT, line: 2 }] },
    { node: 'good', diagnostics: [] },
  ]);
});
