/** `recorded/` is what Puppet 7 wrote when it applied `code/`: see scripts/record-runs.rb. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { readRuns } from '../../src-main/site/runs';
import type { RunExplanation } from '../../src-shared/runs/explanation';
import { describeRun, describeUnread, marksOf } from '../../src-shared/runs/wording';
import { catwalk } from '../support/cli';
import {
  commit,
  type Files,
  git,
  startWorkbench,
  temporaryFolder,
  temporaryHome,
  temporaryRepository,
} from '../support/workbench';

const FOLDER = import.meta.dirname;
const INIT = 'modules/app/manifests/init.pp';
const PASSWORD = 'Xq7-made-up-Zk42';

const CODE: Record<string, string> = Object.fromEntries(
  readdirSync(`${FOLDER}/code`, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(`${FOLDER}/code`, path).replaceAll('\\', '/'), readFileSync(path, 'utf8')]),
);

const recorded = (name: string) =>
  name.endsWith('.yaml')
    ? gunzipSync(readFileSync(`${FOLDER}/recorded/${name}.gz`)).toString()
    : readFileSync(`${FOLDER}/recorded/${name}`, 'utf8');

async function opened(root: string) {
  temporaryHome();
  const { call } = startWorkbench();
  await call('codebase/open', { path: root });
  const explain = (texts: string[], at: { node?: string; rev?: string } = {}) =>
    call('runs/explain', { inputs: texts.map((text, index) => ({ name: `input ${index}`, text })), ...at });
  return { call, explain };
}

async function explained(texts: string | string[], changes: Files = {}) {
  const { explain } = await opened(temporaryFolder({ ...CODE, ...changes }));
  return (await explain([texts].flat()))[0]!;
}

const refsOf = (resources: { ref: string }[]) => resources.map(({ ref }) => ref);

const outline = ({ node, failures, skipped, changes, otherCode, notUnderstood }: RunExplanation) => ({
  node,
  failures: failures.map(({ ref, file, line }) => `${ref} ${file}:${line}`),
  skipped: skipped.map(({ ref, because }) => `${ref} by ${because.join()}`),
  changes: changes.map(({ ref, outcome }) => `${ref} ${outcome}`),
  otherCode,
  notUnderstood,
});

const FIRST_RUN = {
  node: 'web.example.com',
  failures: [
    `Exec[migrate] ${INIT}:4`,
    `File[/srv/example/data] ${INIT}:9`,
    `File[/srv/example/old.conf] ${INIT}:10`,
    `Exec[log in] ${INIT}:11`,
    `Exec[check [disk]: /var] ${INIT}:15`,
  ],
  skipped: ['Exec[start] by Exec[migrate]', 'Notify[started] by Exec[migrate]'],
  changes: [
    'File[/srv/example/app.conf] changed',
    'Exec[reload] refreshed',
    'Exec[warm up] changed',
    'Exec[unguarded] changed',
    'File[/srv/example/stamp] changed',
    'Exec[restart] refreshed',
    'File[/srv/example/conf.d] changed',
    'Exec[mark] changed',
  ],
  otherCode: [],
  notUnderstood: [],
};

const ENTRIES = recorded('first-lines.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as { level: string; source: string; message: string });

/** As Puppet's syslog destination words the same messages, behind the daemon's prefix. */
const inSyslog = (prefix: string) =>
  ENTRIES.flatMap(({ source, message }) =>
    message.split('\n').map((line) => `${prefix}${source === 'Puppet' ? '' : `(${source}) `}${line}`),
  ).join('\n');

/** As `journalctl -o json` writes it, where a message with control characters is a list of bytes. */
const inJournal = (indent?: string) =>
  [
    ['cron', 'Error: its own'],
    ...inSyslog('')
      .split('\n')
      .map((line) => ['puppet-agent', line]),
  ]
    .map(([program, line], index) => {
      const MESSAGE = index % 2 ? line : [...Buffer.from(`\x1b[m${line}\x1b[0m`)];
      const row = { __CURSOR: 's=1', _HOSTNAME: 'web', _PID: '42', SYSLOG_IDENTIFIER: program, MESSAGE };
      return JSON.stringify(row, null, indent);
    })
    .join('\n');

/** The first report, in the shape that PuppetDB gives. */
function asInPuppetDb() {
  const report = parse(recorded('first.yaml').replace(/^--- .*/, ''));
  type Status = Record<string, unknown> & { events: object[] };
  const events = Object.values<Status>(report.resource_statuses).flatMap((status) =>
    (status.skipped ? [{ status: 'skipped' }] : status.events).map((event) => {
      const { resource_type, title: resource_title, file, line } = status;
      return { ...event, resource_type, resource_title, file, line };
    }),
  );
  return JSON.stringify([
    {
      certname: report.host,
      environment: 'production',
      start_time: report.time,
      end_time: report.time,
      logs: { href: '/logs', data: report.logs },
      resource_events: { href: '/events', data: events },
    },
  ]);
}

describe('one run is told alike', () => {
  test.each([
    ['from the console', recorded('first.log')],
    ['from a log file', recorded('first-file.log')],
    ['from lines of JSON', recorded('first-lines.jsonl')],
    ['from the report', recorded('first.yaml')],
    ['with CRLF', recorded('first.log').replaceAll('\n', '\r\n')],
    ['behind Vagrant', recorded('first.log').replace(/^(?=.)/gm, '==> web: ')],
    [
      'from syslog',
      `Mar  3 04:05:06 web cron[7]: Error: its own\n${inSyslog('Mar  3 04:05:06 web puppet-agent[42]: ')}`,
    ],
    [
      'from the journal',
      `-- Logs begin at noon. --\n${inSyslog('2026-03-03T04:05:06+0000 web puppet-agent[42]: ')}`,
    ],
    ['from the journal, with no prefix', inSyslog('')],
    ["from the journal's JSON", inJournal()],
    ["from the journal's pretty JSON", inJournal('\t')],
    ['from PuppetDB', asInPuppetDb()],
  ])('%s', async (_, text) => {
    const run = await explained(text);
    expect(outline(run)).toEqual(FIRST_RUN);
    expect(JSON.stringify(run)).not.toContain(PASSWORD);
  });
});

test('a failure leads to its Hiera value, its warning and the ordering behind what it skipped', async () => {
  const run = await explained(recorded('first.yaml'));
  const [migrate, owned, sourced, , check] = run.failures;
  expect(migrate!.sources).toContainEqual(expect.objectContaining({ file: 'data/common.yaml', line: 4 }));
  expect(owned!.diagnostics.map(({ code }) => code)).toEqual(['unmanaged-owner']);
  expect(sourced!.diagnostics.map(({ code }) => code)).toEqual(['missing-source']);
  expect(check!.output).toBe('no space left\ngiving up');
  expect(run.skipped[1]!.step).toMatchObject({ cause: 'arrow', file: INIT, line: 7 });
  expect(Object.fromEntries(marksOf(run))).toMatchObject({
    'Exec[migrate]': 'failed',
    'Exec[start]': 'skipped',
    'Exec[warm up]': 'slow',
    'Exec[reload]': 'refreshed',
    'Exec[unguarded]': 'changed',
  });
});

test.each([
  ['cycle.log', 'cycle', 'dependency-cycle'],
  ['cycle.yaml', 'cycle', 'dependency-cycle'],
  ['dangling.log', 'dangling', 'missing-dependency'],
  ['twice.log', 'twice', 'duplicate-declaration'],
  ['refused.log', 'refused', 'invalid-resource'],
])('%s leads to the explanation that exists', async (name, host, code) => {
  const { node, stops, failures, otherCode, notUnderstood } = await explained(recorded(name));
  expect([node, failures, otherCode, notUnderstood]).toEqual([`${host}.example.com`, [], [], []]);
  expect(stops.map(({ diagnostics }) => diagnostics.map((each) => each.code))).toEqual([[code]]);
});

test('an error that the open revision no longer has is not explained by another', async () => {
  const site = CODE['manifests/site.pp']!.replace("notify { 'twice': message => 'two' }", '\n  fail()');
  const { stops } = await explained(recorded('twice.log'), {
    'manifests/site.pp': site.replace("'twice': m", "'once': m"),
  });
  expect(stops).toMatchObject([{ file: 'manifests/site.pp', line: 16, diagnostics: [] }]);
});

test('"Could not find user" by itself leads to what needs the user', async () => {
  const { node, failures, notUnderstood } = await explained('Error: Could not find user deployer');
  expect([node, refsOf(failures), notUnderstood]).toEqual([
    'web.example.com',
    ['File[/srv/example/data]'],
    [],
  ]);
  expect(failures[0]!.diagnostics.map(({ code }) => code)).toEqual(['unmanaged-owner']);
});

test('a command whose user is missing leads to the warning about that user', async () => {
  const log = `Notice: /Stage[main]/Main/Exec[/bin/true]/returns: Error: Could not execute posix command: Invalid user: ann
Error: /Stage[main]/Main/Exec[/bin/true]/returns: change from 'notrun' to ['0'] failed: '/bin/true' returned 1 instead of one of [0]`;
  const { failures } = await explained(log, {
    'manifests/site.pp': "node web { exec { '/bin/true': user => ann } }",
  });
  expect(failures[0]!.diagnostics.map(({ code }) => code)).toEqual(['unmanaged-owner']);
});

test("a file's lines in a diff are not taken for Puppet's", async () => {
  const log = recorded('second-coloured.log').replace('\n-Made at', '\n error: of the file\n-Made at');
  expect((await explained(log)).notUnderstood).toEqual([]);
});

test('a noop run changes nothing', async () => {
  expect(describeRun(await explained(recorded('noop.log')))).toBe(
    'The run on web.example.com: 1 failed and 14 would change.',
  );
});

describe('over several runs', () => {
  const [second, third] = [recorded('second-coloured.log'), recorded('third-coloured.log')];

  test.each([
    ['reports, in any order', [recorded('third.yaml'), recorded('second.yaml')]],
    ['one coloured log', [second + third]],
  ])('%s show what changes every time, and why', async (_, texts) => {
    const run = await explained(texts);
    expect(Object.fromEntries(run.recurring.map(({ ref, message }) => [ref, message]))).toEqual({
      'Exec[unguarded]': expect.stringContaining('always runs'),
      'File[/srv/example/stamp]': expect.stringContaining('differs from run to run'),
      'Exec[restart]': 'It is refreshed by File[/srv/example/stamp].',
      'File[/srv/example/conf.d/done]': expect.stringContaining('purges on every run'),
      'Exec[mark]': expect.stringContaining('purges on every run'),
    });
    expect([run.runs, run.otherCode, run.notUnderstood]).toEqual([2, [], []]);
    expect(JSON.stringify(run)).not.toContain('Made at');
  });

  test("a run's log and its report are one run", async () => {
    expect(await explained([recorded('first.log'), recorded('first.yaml')])).toMatchObject({
      runs: 1,
      recurring: [],
    });
  });

  test('the last that failed is told', async () => {
    const run = await explained(
      `${second}Notice: Compiled catalog for web.example.com\nNotice: Applied catalog in 1 seconds`,
    );
    expect(describeRun(run)).toMatch(/^Run 1 of 2 .* 5 failed.* No later run failed\.$/);
  });
});

describe('the node', () => {
  const PASTED = "Error: /Stage[main]/App/Exec[migrate]/returns: change from 'notrun' to ['0'] failed: no";

  test('is found by its resources where the text names none', async () => {
    expect(await explained(PASTED)).toMatchObject({
      node: 'web.example.com',
      choice: expect.stringContaining('fits'),
    });
  });

  test('is stood in for where the codebase does not know it', async () => {
    const run = await explained(recorded('first.log').replace('for web.example.com', 'for laptop.local'));
    expect(run).toMatchObject({
      node: 'web.example.com',
      choice: expect.stringContaining('laptop.local is not'),
    });
  });

  test('is not guessed where none fits', async () => {
    await expect(explained(PASTED.replace('migrate', 'other'))).rejects.toThrow('Say which node it is');
  });

  test('is each of those in a shared syslog', async () => {
    const { explain } = await opened(temporaryFolder(CODE));
    const log = [
      'Mar  3 04:05:06 cycle puppet-agent[1]: Found 1 dependency cycle:',
      'Mar  3 04:05:06 web puppet-agent[1]: Applied catalog in 1.00 seconds',
      'Mar  3 04:05:06 cycle puppet-agent[1]: (Notify[egg] => Notify[hen] => Notify[egg])',
    ].join('\n');
    expect((await explain([log])).map(describeRun)).toEqual([
      'The run on cycle.example.com: it stopped.',
      'The run on web.example.com: nothing failed or changed.',
    ]);
    expect(await explain([log], { node: 'web.example.com' })).toHaveLength(1);
  });
});

describe('other code', () => {
  test('shows in lines and resources', async () => {
    const edited = `\n${CODE[INIT]!.replace("'unguarded'", "'renamed'")}`;
    const { otherCode } = await explained(recorded('first.yaml'), { [INIT]: edited });
    expect(otherCode.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Exec\[migrate\] is declared here, but was at .*init\.pp:4$/),
      '11 other resources moved too',
      'In the run, but not in this catalog: Exec[unguarded]',
      'In this catalog, but not in the run: Exec[renamed]',
    ]);
  });

  test('shows in the commit that config_version printed', async () => {
    const root = temporaryRepository(CODE);
    const deployed = git(root, 'rev-parse', 'HEAD').trim();
    commit(root, { README: 'Later' });
    const log = recorded('first.log').replace(
      /version '\d+'/,
      `version 'puppet-production-${deployed.slice(0, 11)}'`,
    );
    const { explain } = await opened(root);
    expect((await explain([log]))[0]!.otherCode[0]!.message).toContain(`commit ${deployed.slice(0, 7)}`);
    expect((await explain([log], { rev: deployed }))[0]!.otherCode).toEqual([]);
  });
});

test.each([
  [
    'has since been changed',
    { 'data/common.yaml': CODE['data/common.yaml']!.replace(PASSWORD, 'Another-9-Secret') },
  ],
  ['is in a resource that has gone', { [INIT]: CODE[INIT]!.replace(/exec \{ 'log in':.*?\n {2}\}/s, '') }],
])('a secret that %s stays hidden', async (_, changes) => {
  const run = await explained(recorded('first.yaml'), changes);
  expect(refsOf(run.failures)).toContain('Exec[log in]');
  expect(JSON.stringify(run)).not.toContain(PASSWORD);
});

test('a command whose resource is not named is not repeated', async () => {
  const run = await explained(
    `${recorded('first.log')}Error: '/bin/login hunter2' returned 1 instead of one of [0]`,
  );
  expect(run.notUnderstood.map(({ message }) => message)).toEqual([
    'Sensitive [value redacted] returned 1 instead of one of [0]',
  ]);
});

test("the imported site's reports are explained", async () => {
  const { call, explain } = await opened(temporaryFolder(CODE));
  await expect(explain([])).rejects.toThrow('No site has been imported');
  await call('site/import', { from: { paths: [temporaryFolder({ 'reports.json': asInPuppetDb() })] } });
  expect((await explain([])).map(outline)).toEqual([FIRST_RUN]);
});

describe('what is not understood', () => {
  test('is said to be so, and only repeated if Puppet said it', async () => {
    const run = await explained(
      `$ TOKEN=abc puppet agent -t\n${recorded('first.log')}Error: Could not send report: timed out\n`,
    );
    expect(describeUnread(run.notUnderstood)).toEqual([
      'input 0, line 1',
      expect.stringMatching(/^input 0, line \d+: Could not send report: timed out$/),
    ]);
  });

  test.each([
    ['Dear team,\nit broke on node web', 'Nothing in input 0 was understood'],
    ['Error: Could not send report: Error 400 on SERVER: no', 'Nothing in input 0 was understood'],
    [' \n', 'There is nothing in input 0'],
    [recorded('first.yaml').slice(0, 700), 'damaged or cut short'],
    ['---\nversion:\n  config: 1\n', "is a run's summary"],
  ])('%j is refused', async (text, message) => {
    await expect(explained(text)).rejects.toThrow(message);
  });
});

describe('older wordings, written by hand', () => {
  const told = (text: string) =>
    readRuns('log', text).map(({ resources, stops, unread }) => [
      ...resources.map(({ ref, failure, skipped, changes }) =>
        [ref, failure && `failed: ${failure.reason}`, skipped && 'skipped', changes[0]?.attribute]
          .filter(Boolean)
          .join(' '),
      ),
      ...stops.map(({ kind, refs, places }) => [kind, ...refs, ...places.map(({ line }) => line)].join(' ')),
      ...unread.map(({ line }) => `unread ${line}`),
    ]);

  test.each([
    [
      `err: /Stage[main]//Node[default]/Package[ntp]/ensure: change from purged to present failed: Execution of 'apt' returned 100: Reading
E: No such package
notice: /Stage[main]/Ntp/Service[ntp]: Dependency package[ntp] has 1 failures
warning: /Stage[main]/Ntp/Service[ntp]: Skipping because of failed dependencies
notice: /File[/etc/motd]/mode: mode changed '600' to '644'
notice: Finished catalog run in 1.20 seconds`,
      [
        "Package[ntp] failed: Execution of 'apt' returned 100: Reading\nE: No such package",
        'Service[ntp] skipped',
        'File[/etc/motd] mode',
      ],
    ],
    [
      "err: Could not apply complete catalog: Found dependency cycles in the following relationships: File[/a] => Exec[b], Exec[b] => File[/a]; try using the '--graph' option",
      ['cycle File[/a] Exec[b]'],
    ],
    [
      'Error: Failed to apply catalog: Could not find dependency Package[a] for File[/b] at /etc/puppet/manifests/site.pp:3',
      ['dependency Package[a] File[/b] 3'],
    ],
    [
      `err: Could not retrieve catalog from remote server: Error 400 on SERVER: Could not find class a for b at /etc/puppet/manifests/site.pp:7 on node b
warning: Not using cache on failed catalog
err: Could not retrieve catalog; skipping run`,
      ['compile 7'],
    ],
    [
      'Mar  3 04:05:06 web puppet-agent[1]: (/Stage[main]/A/A::B[x/y]/Service[a]) Failed to call refresh: Could not restart#012badly',
      ['Service[a] failed: Failed to call refresh: Could not restart\nbadly'],
    ],
    [
      `--- !ruby/object:Puppet::Transaction::Report
  host: web
  logs:
    - !ruby/object:Puppet::Util::Log
      level: &id001 !ruby/sym err
      message: "Could not evaluate: gone"
      source: "/Stage[main]/A/File[/a]"
  time: !ruby/object:Gem::Installer { i: !!js/function 'throw 1' }
  resource_statuses:
    "File[/a]": !ruby/object:Puppet::Resource::Status
      failed: true
      events: []
      level: *id001`,
      ['File[/a] failed: gone'],
    ],
    [
      `Error: /Stage[main]/A/Exec[one
two]/returns: change from notrun to 0 failed: no
root@web:~# mysql -pHunter2
Notice: /Stage[main]/A/Notify[three
four]: Dependency Exec[one
two] has failures: true`,
      ['Exec[one\ntwo] failed: no', 'Notify[three\nfour] skipped', 'unread 3'],
    ],
    [
      `Mar  3 04:05:06 web puppet-agent[1]: Unable to fetch my node definition, but the agent run will continue:
Mar  3 04:05:06 web puppet-agent[1]: Error 400 on SERVER: Could not retrieve facts for web
Mar  3 04:05:06 web puppet-agent[1]: (/Stage[main]/A/Exec[a]/returns) Could not restart the pool, going on
Mar  3 04:05:06 web puppet-agent[1]: (/Stage[main]/A/Exec[a]/returns) executed successfully`,
      ['Exec[a] returns', 'unread 1', 'unread 2'],
    ],
    ["Error: Unknown function 'a::b'", ['catalog']],
  ])('%s', (text, expected) => expect(told(text)).toEqual([expected]));

  test.each(['> ', '> > ', 'web_1  | ', '#8 12.34 ', '12:00:01 ', '[web] out: '])('behind %j', (prefix) => {
    const text = `${prefix}err: /Stage[main]/A/File[/a]: Could not evaluate: gone`;
    expect(told(text)).toEqual([['File[/a] failed: gone']]);
  });
});

test('the command reads a file as Windows saves it, and paints the run', async () => {
  temporaryHome();
  const folder = temporaryFolder({ 'run.log': Buffer.from(`\ufeff${recorded('first.log')}`, 'utf16le') });
  const { status, stdout } = await catwalk(
    'explain',
    `${FOLDER}/code`,
    `${folder}/run.log`,
    '--graph',
    `${folder}/run.dot`,
  );
  expect(stdout).toMatch(
    /failed: Exec\[migrate\].*init\.pp:4.*common\.yaml:4.*Skipped because Exec\[migrate\] failed/s,
  );
  expect([status, stdout.includes(PASSWORD)]).toEqual([0, false]);
  expect(readFileSync(`${folder}/run.dot`, 'utf8')).toMatch(/warm up.*slow/);
});
