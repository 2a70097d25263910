import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { structuredPathOf } from '../../src-main/compiler/legacy-facts';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { discover } from '../../src-main/project/discovery';
import { presetFacts, PRESETS } from '../../src-main/project/facts/presets';
import { readFactSets } from '../../src-main/project/facts/shapes';
import { FailureError } from '../../src-shared/failure';
import { flatFacts } from '../../src-shared/settings';

const open = (files: Record<string, string | Uint8Array>, facts?: string) =>
  discover(new MemoryTree({ 'manifests/site.pp': '', ...files }), { facts });

const FACTS = { kernel: 'Linux', os: { name: 'Débian' }, is_virtual: true };
const rows = Object.entries(FACTS).map(([name, value]) => ({ name, value }));
const FACTER_TEXT = 'kernel => Linux\nos => {\n  name => "Débian"\n}\nis_virtual => true\n';
const json = JSON.stringify;

const WITH_LEGACY = { ...FACTS, operatingsystem: 'Débian' };

describe('importing', () => {
  test.each([
    ['facter --json', json(FACTS)],
    ['JSON with a comment', `// by hand\n${json(FACTS)}`],
    ['JSON after warnings', `Warning: slow\n[2024-01-02 03:04:05.6 ] WARN Facter - x\n${json(FACTS)}`],
    ['facter --yaml', '---\nkernel: Linux\nos:\n  name: Débian\nis_virtual: true'],
    ['facter', FACTER_TEXT],
    ['Facter 2', 'kernel => Linux\nos => {"name"=>"Débian"}\nis_virtual => true'],
    ['puppet facts find', json({ name: 'a.b', values: FACTS, timestamp: 'now', expiration: 'later' })],
    [
      "a server's YAML",
      `--- !ruby/object:Puppet::Node::Facts\nname: a.b\nvalues:\n  kernel: Linux\n  os: {name: Débian}\n  is_virtual: true\n  !ruby/sym _timestamp: 2014-01-02 03:04:05 +00:00\nexpiration: 2014-01-02 03:34:05 +00:00`,
    ],
    ["PuppetDB's facts", json(rows.map((row) => ({ certname: 'a.b', environment: 'production', ...row })))],
    ["PuppetDB's factsets", json([{ certname: 'a.b', facts: { data: rows } }])],
    ["PuppetDB's inventory", json([{ certname: 'a.b', facts: FACTS, trusted: {} }])],
    ['UTF-8 with a mark and CRLF', `\ufeff${FACTER_TEXT.replaceAll('\n', '\r\n')}`],
    ['CR alone', FACTER_TEXT.replaceAll('\n', '\r')],
    ["PowerShell's UTF-16", Buffer.from(`\ufeff${json(FACTS)}\r\n`, 'utf16le')],
    ['Latin-1', Buffer.from(json(FACTS), 'latin1')],
  ])('%s', (_, data) =>
    expect(open({ 'facts/a.b.txt': data }).target('a.b').node.facts).toEqual(WITH_LEGACY),
  );

  test('Facter 1 has only strings, some of several lines', () => {
    expect(readFactSets('f', 'motd => one\ntwo\nis_virtual => true\nempty =>\n')[0]?.facts).toEqual({
      motd: 'one\ntwo',
      is_virtual: 'true',
      empty: '',
    });
  });

  test.each([
    ['Onceover', { values: FACTS, trusted: { pp_role: 'web' } }],
    ['PuppetDB', { ...FACTS, trusted: { certname: 'x', extensions: { pp_role: 'web' } } }],
  ])("%s's trusted data is not a fact", (_, data) => {
    const { facts, trusted } = open({ 'f.json': json(data) }, 'f.json').target('any').node;
    expect({ facts, trusted }).toEqual({ facts: WITH_LEGACY, trusted: { extensions: { pp_role: 'web' } } });
  });

  test('an export of many nodes lists them', () => {
    const discovery = open(
      { 'all.json': json(['a', 'b'].map((certname) => ({ certname, facts: { own: certname } }))) },
      'all.json',
    );
    expect(discovery.nodeNames()).toEqual(['a', 'b']);
    expect(discovery.target('b').node.facts).toEqual({ own: 'b' });
  });

  test('a folder of external facts names no nodes', () => {
    expect(open({ 'facts/role.txt': 'role=web' }).nodeNames()).toEqual(['default.example.com']);
  });

  test('a damaged file fails its own node, at its line', () => {
    const discovery = open({ 'facts/bad.json': '{"a": 1,\n"b"}', 'facts/good.json': '{"a": 1}' });
    expect(discovery.nodeNames()).toEqual(['bad', 'good']);
    expect(() => discovery.target('bad')).toThrow('facts/bad.json, line 2');
  });

  test('a number that is not one is refused by the name of its file', () => {
    expect(() => readFactSets('f.yaml', 'load: .nan')).toThrow('f.yaml has a value that JSON cannot hold');
  });

  test('any text gives facts or a plain failure', () => {
    const token = fc.constantFrom(
      ...'{}[]:,"\n ',
      ' => ',
      'a',
      '1',
      '"name"',
      '"value"',
      '"values"',
      '"facts"',
      '"data"',
      'null',
      '- ',
    );
    const check = (tokens: string[]) => {
      try {
        return readFactSets('f', tokens.join('')).length > 0;
      } catch (error) {
        return error instanceof FailureError;
      }
    };
    fc.assert(fc.property(fc.array(token, { maxLength: 25, size: 'max' }), check), {
      seed: 1,
      numRuns: 1500,
    });
  });
});

describe('presets', () => {
  test.each(PRESETS.map(({ id }) => id))('the flat and structured facts of %s agree', (id) => {
    const facts = new Map(flatFacts(presetFacts(id, 'web1.example.com', '7')));
    const pairs = [...facts].map(([name, value]) => ({
      name,
      value,
      other: facts.get(structuredPathOf(name)?.join('.') ?? ''),
    }));
    const compared = pairs.filter(({ name, other }) => other !== undefined && !/^(memory|swap)/.test(name));
    expect(compared.length).toBeGreaterThan(30);
    expect(compared.filter(({ value, other }) => value !== other)).toEqual([]);
  });

  test('Puppet 8 has no legacy facts, and Puppet 3 no structured ones', () => {
    const [modern, old] = (['8', '3'] as const).map((puppet) =>
      presetFacts('ubuntu-22.04', 'a.example.com', puppet),
    );
    expect(modern).toMatchObject({ os: { release: { major: '22.04' } }, networking: { hostname: 'a' } });
    expect(Object.keys(modern!).filter(structuredPathOf)).toEqual([]);
    expect([old!.lsbdistcodename, old!.os]).toEqual(['jammy', undefined]);
  });

  test.each([
    [{ 'manifests/site.pp': "yumrepo { 'epel': } # CentOS\nif $os == 'CentOS' {}" }, 'centos-7'],
    [{ 'manifests/site.pp': "import 'x' apt::source { 'a': release => 'precise' }" }, 'ubuntu-12.04'],
    [{ 'manifests/site.pp': "package { 'git': provider => chocolatey }" }, 'windows-2022'],
  ])('%j suggests %s', (files, preset) => expect(open(files).preset()).toBe(preset));
});
