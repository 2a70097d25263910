import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withVersion } from '../../src-main/modules/pins/edit-pins';
import { parsePlainPuppetfile } from '../../src-main/modules/pins/puppetfile-syntax';
import { readPins } from '../../src-main/modules/pins/read-pins';
import { satisfies } from '../../src-main/modules/versions';
import { MemoryTree } from '../../src-main/source/memory-tree';

const pinsOf = (files: Record<string, string>, branch: string | null = 'feature') =>
  readPins(new MemoryTree(files), () => branch);

const URL = 'https://git.example.com/ntp.git';
const forge = (version?: string) => ({ kind: 'forge', slug: 'acme-ntp', version });
const git = (refKind: string, ...refs: string[]) => ({ kind: 'git', url: URL, refKind, refs });

test.each([
  ["mod 'acme/ntp'", forge()],
  ['mod "acme-ntp", "1.2.3" # why', forge('1.2.3')],
  ["\uFEFFmod('Acme/ntp', :latest)\r\n", forge('latest')],
  ["mod 'acme/ntp', '>= 1.0.0', '< 2.0.0'", forge('>= 1.0.0, < 2.0.0')],
  ["mod 'acme/ntp', type: 'forge', version: '1.2.3'", forge('1.2.3')],
  ["forge 'http://forge.puppetlabs.com'\nmod 'acme/ntp'", forge()],
  ["forge 'mirror.example.com/'\nmod 'acme/ntp'", { ...forge(), forge: 'https://mirror.example.com' }],
  [
    "forge.baseUrl http://mirror.example.com\nforge.cacheTtl 4h\nmod 'acme/ntp', '1.2.3', :sha256sum => 'AB'",
    { ...forge('1.2.3'), forge: 'http://mirror.example.com', sha256: 'ab' },
  ],
  [`mod 'ntp', :git => '${URL}'`, git('branch', 'HEAD')],
  [`mod 'ntp',\n  # the fork\n  :git => '${URL}',\n  :tag => 'v1'`, git('tag', 'v1')],
  [`mod 'ntp', { git: '${URL}',\n commit: 'abc1234'\n }`, git('commit', 'abc1234')],
  [`mod 'ntp', type: 'git', source: '${URL}', version: 'v1'`, git('ref', 'v1')],
  [
    `mod 'ntp', git: '${URL}', branch: :control_branch, default_branch: 'main'`,
    git('branch', 'feature', 'main'),
  ],
  [
    `mod 'ntp', :git => '${URL}', :link => true, :fallback => 'a|b', :ignore-unreachable => true`,
    git('branch', 'feature', 'a', 'b'),
  ],
  [
    `mod 'ntp', type: 'tarball', source: '${URL}', version: 'ab'`,
    { kind: 'tarball', url: URL, sha256: 'ab' },
  ],
  [
    `mod 'ntp', type: 'tarball', source: '${URL}', version: 'ab', checksum: 'CD'`,
    { kind: 'tarball', url: URL, sha256: 'cd' },
  ],
  [`mod 'ntp', git: '${URL}', branch: 'main', tag: 'v1'`, git('tag', 'v1')],
  [`mod 'ntp', git: '${URL}', tag: 'v1', branch: 'main'`, git('branch', 'main')],
  [`mod 'ntp', git: 'old', source: '${URL}', local: true, ref: 'a'`, git('ref', 'a')],
  [
    `mod 'ntp', git: '${URL}', ref: 'a', default_branch: 'c', default_branch_override: 'b'`,
    git('ref', 'a', 'b', 'c'),
  ],
  ["mod 'ntp', type: 'local'", { kind: 'local' }],
  ["mod 'acme/ntp', :local => false", forge()],
  ["mod 'ntp', :local => true", { kind: 'local' }],
  ["mod 'ntp', :path => './mine/ntp'", { kind: 'local', folder: 'mine/ntp' }],
  ["mod 'ntp', :svn => 'svn://example.com/ntp'", { kind: 'unsupported', what: 'Subversion' }],
])('%j', (Puppetfile, source) => {
  expect(parsePlainPuppetfile(Puppetfile)).toBeDefined();
  const { pins, problems } = pinsOf({ Puppetfile });
  expect([pins.map((pin) => [pin.path, pin.source]), problems]).toEqual([[['modules/ntp', source]], []]);
});

test('moduledir and install_path say where a module goes, but never outside', () => {
  const Puppetfile =
    "mod 'a/a'\nmoduledir 'vendor'\nmod 'a/b'\nmod 'a/c', :install_path => ''\nmoduledir '/etc/puppet/x'\nmod 'a/d'";
  expect(
    pinsOf({ 'puppet/Puppetfile': Puppetfile }).pins.map(({ path, place }) => `${path}:${place.line}`),
  ).toEqual(['puppet/modules/a:1', 'puppet/vendor/b:3', 'puppet/c:4', 'puppet/x/d:6']);
});

test('a bad declaration is reported with its line, and the others stand', () => {
  const Puppetfile = `mod 'a/ntp'\nmod 'b/ntp'\nmod 'bare'\nmod '..', git: '${URL}'\nmod 'c', git: '${URL}', branch: :control_branch`;
  const { pins, problems } = pinsOf({ Puppetfile }, null);
  expect(pins.map(({ name }) => name)).toEqual(['ntp']);
  expect(problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
    expect.stringMatching(/^2 .*on line 1 already/),
    expect.stringMatching(/^3 .*named with its owner/),
    expect.stringMatching(/^4 .*not a name for a module/),
    expect.stringMatching(/^5 .*no :default_branch/),
  ]);
});

test("a misspelt :git does not fetch the Forge's module of that name", () => {
  expect(pinsOf({ Puppetfile: `mod 'acme/ntp', gti: '${URL}'` })).toMatchObject({
    pins: [],
    problems: [{ message: expect.stringContaining('the option :gti, but no :git') }],
  });
});

test.each([
  ["mod 'a',\n  :git => 'u'\n  :ref => 'b'", 2, 'a comma is missing on line 2'],
  ["mod 'a' # ours\n  git: 'u'", 1, 'a comma is missing on line 1'],
  ["mod 'a/b', '1.0.0',\nmod 'a/c', '1.0.0'", 1, 'line 1 has a comma too many'],
  ["mod 'a/b'\nmod 'a/c',\n", 2, 'line 2 has a comma too many'],
  ["mod 'a/b'\nmdo 'a/c'", 2, "there is no statement 'mdo'"],
  ["mod 'a/b'\nmod 'a/c", 2, 'unterminated string'],
])('%j would stop r10k, and the slip is named', (Puppetfile, line, slip) => {
  expect(pinsOf({ Puppetfile }).problems).toEqual([
    { file: 'Puppetfile', line, message: expect.stringContaining(slip), stopsDeployment: true },
  ]);
});

describe('a Puppetfile that is a program', () => {
  test('is run in the sandbox, where it can read the codebase', () => {
    const { pins } = pinsOf({
      'modules.yaml': 'ntp: 1.2.3',
      Puppetfile: `require 'yaml'\nYAML.load_file(File.join(__dir__, 'modules.yaml')).each do |name, version|\n  mod "acme/#{name}", version\nend`,
    });
    expect(pins).toMatchObject([{ source: forge('1.2.3'), place: { line: 3 } }]);
  });

  test('may fail only for want of the server', () => {
    expect(pinsOf({ Puppetfile: "mod 'a/b'\nmod ENV['MODULE'].strip" }).problems).toMatchObject([
      { file: 'Puppetfile', line: 2, stopsDeployment: false },
    ]);
  });
});

test('Puppetfile.lock fixes versions and adds dependencies, unless the Puppetfile has moved on', () => {
  const lock = `FORGE\n  remote: https://forgeapi.puppetlabs.com\n  specs:\n    acme-ntp (1.2.3)\n      acme-lib (>= 1.0.0)\n    acme-lib (4.0.0)\n\nGIT\n  remote: ${URL}\n  ref: main\n  sha: abc1234\n  specs:\n    own (0.0.1)\n\nDEPENDENCIES\n  acme-ntp (~> 1.0)\n`;
  const sources = (range: string) =>
    pinsOf({
      Puppetfile: `mod 'acme/ntp', '${range}'\nmod 'own', git: '${URL}', ref: 'main'`,
      'Puppetfile.lock': lock,
    }).pins.map(({ source }) => source);
  expect(sources('~> 1.0')).toEqual([
    forge('1.2.3'),
    git('commit', 'abc1234'),
    { ...forge('4.0.0'), slug: 'acme-lib' },
  ]);
  expect(sources('2.0.0')[0]).toEqual(forge('2.0.0'));
});

test("a module's needs come from .fixtures.yml, or else from its metadata", () => {
  const metadata = { 'metadata.json': '{"dependencies":[{"name":"acme/ntp","version_requirement":"1.x"}]}' };
  const fixtures = `fixtures:\n  repositories:\n    a: ${URL}\n    b: {repo: '${URL}', ref: 1.0}\n  forge_modules:\n    ntp: acme/ntp\n`;
  expect(pinsOf(metadata).pins).toMatchObject([{ path: 'spec/fixtures/modules/ntp', source: forge('1.x') }]);
  expect(pinsOf({ ...metadata, '.fixtures.yml': fixtures }).pins.map(({ source }) => source)).toEqual([
    git('ref', 'HEAD'),
    git('ref', '1.0'),
    forge(),
  ]);
  expect(pinsOf({ '.fixtures.yml': 'a: [\n' }).problems).toMatchObject([{ file: '.fixtures.yml' }]);
});

test.each([
  ['1.9.0', '~> 1.2', true],
  ['1.3.0', '~> 1.2.0', false],
  ['1.5.0', '>= 1.0.0, < 2.0.0', true],
  ['2.0.0', '1.x', false],
  ['1.0.0', 'nonsense', false],
])('%s in %s is %s', (version, range, expected) => {
  expect(satisfies(version, range)).toBe(expected);
});

test.each([
  ["mod 'acme/ntp',  '1.0.0' # old\n", "mod 'acme/ntp',  '2.0.0' # old\n"],
  ["mod 'acme/ntp', '>= 1', '< 2'", "mod 'acme/ntp', '2.0.0'"],
  ["mod('acme/ntp')", "mod('acme/ntp', '2.0.0')"],
  ["mod 'ntp', git: 'u', tag: 'v1'", "mod 'ntp', git: 'u', tag: '2.0.0'"],
  ["mod 'ntp', git: 'u', branch: 'b', tag: 'v1'", "mod 'ntp', git: 'u', branch: 'b', tag: '2.0.0'"],
  ["mod 'ntp', :git => 'u'", "mod 'ntp', :git => 'u', :ref => '2.0.0'"],
  ["mod 'a/b'\r\n# end", "mod 'a/b'\r\n# end\r\nmod 'acme-ntp', '2.0.0'\r\n"],
  ['%w[ntp].each { |name| mod name }', undefined],
])('a new version is written into %j', (before, after) => {
  expect(withVersion(before, 'acme-ntp', '2.0.0')).toBe(after);
});

test('any text is read as plain or left to Ruby, and an edit keeps it plain', () => {
  const piece = fc.constantFrom(
    'mod ',
    "'a/b'",
    '"',
    ',',
    ' ',
    '\n',
    ':git',
    '=>',
    'tag:',
    '(',
    ')',
    '{',
    '}',
    '#',
    '\\',
    '1',
    'forge',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      const edited = withVersion(text, 'c/d', '1.0.0');
      expect(edited && parsePlainPuppetfile(edited)?.at(-1)?.args[1]?.text).toBe(
        parsePlainPuppetfile(text) && '1.0.0',
      );
    }),
    { seed: 1, numRuns: 5000 },
  );
});
