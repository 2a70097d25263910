import { describe, expect, test } from 'vitest';
import { analyse } from '../../src-main/analysis/analyse';
import { type Codebase, compileFiles, type Options } from '../support/compile';
import { ruby, templated, withModule } from './support';

const unknownsOf = (codebase: Codebase) => compileFiles(codebase).unknowns.map(({ key }) => key);

const findings = (codebase: Codebase, options?: Options) =>
  analyse(compileFiles(codebase, options)).diagnostics.map(({ severity, code }) => `${severity} ${code}`);

describe('on the server', () => {
  test.each([
    [`File.exist?('/srv/flag')`, 'file /srv/flag'],
    [`Pathname.new('/srv/flag').directory?`, 'file /srv/flag'],
    [`(File.read('/srv/key') rescue 'none')`, 'file /srv/key'],
    [`Dir.glob('/srv/keys/*')`, 'file /srv/keys'],
    [`ENV['STAGE']`, 'ENV[STAGE]'],
    [`ENV.fetch('STAGE', 'test')`, 'ENV[STAGE]'],
    [`ENV.to_h`, 'ENV'],
    [`Facter.value(:fqdn)`, 'Facter.value(fqdn)'],
    [`Socket.gethostname`, 'gethostname'],
    ['`id`', '`id`'],
  ])('%s is not known', (code, key) => expect(unknownsOf(templated(`<%= ${code} %>`))).toEqual([key]));

  test.each([
    `File.exist?(file + '.absent')`,
    `File.realpath(file)`,
    `Dir.glob(File.dirname(file) + '/*')`,
    `(ENV['MINE'] = 'x'; ENV['MINE'])`,
    `ENV['STDLIB_LOG_DEPRECATIONS']`,
    `(require 'rexml/document'; SecureRandom.hex; { a: 1 }.pretty_inspect)`,
    `scope.facts['fqdn']`,
  ])('%s is known', (code) => expect(unknownsOf(templated(`<%= ${code} %>`))).toEqual([]));

  test.each([
    `File.read('/srv/key')`,
    'JSON.parse(`id`)',
    `ENV.fetch('STAGE')`,
    `raise 'no key' unless File.exist?('/srv/key')`,
  ])('a failure of %s is no error of the code', (code) => {
    const codebase = templated(
      `<%= ${code} %>`,
      `$early = template('m/t.erb') notify { 'n': message => $early }`,
    );
    for (const puppet of ['7', '8'] as const)
      expect(new Set(findings(codebase, { puppet }))).toEqual(
        new Set(['warning unknown-offline', 'warning unsupported']),
      );
  });

  test("an error after stdlib's look at its logging switch stays an error", () => {
    const codebase = templated(`<% warn 'old' if ENV['STDLIB_LOG_DEPRECATIONS'] %><% raise 'bad input' %>`);
    expect(findings(codebase)).toContain('error ruby-error');
  });

  test('reading a file that a stub says is absent is an error', () => {
    const stubs = { 'file /srv/key': false };
    expect(findings(templated(`<%= File.read('/srv/key') %>`), { stubs })).toEqual(['error ruby-error']);
  });

  test('stubs answer for files, folders and variables', () => {
    const stubs = {
      'file /srv/key': 'abc',
      'file /srv/no': false,
      'file /srv/d': ['x'],
      'ENV[STAGE]': 'live',
    };
    const code = `[File.read('/srv/key'), File.exist?('/srv/no'), Dir.children('/srv/d'), ENV.fetch('STAGE')]`;
    expect(ruby(code, { stubs })).toBe('["abc", false, ["x"], "live"]');
  });
});

describe('on the agent', () => {
  const withType = (body: string, files = {}) =>
    withModule(`job { 'a': }`, {
      'lib/puppet/type/job.rb': `Puppet::Type.newtype(:job) do\n newparam(:name)\n ${body}\nend`,
      ...files,
    });

  test.each([
    'def generate = Puppet::Util.no_such_helper',
    `validate { raise 'no such file' unless File.exist?('/opt/job') }`,
    'autorequire(:file) { `which job` }',
  ])('%s is admitted', (body) => expect(findings(withType(body))).toEqual(['warning unsupported']));

  test('purging, and a provider that looks at its machine as it loads, are no gaps', () => {
    const provider = `Puppet::Type.type(:job).provide(:p) { confine true: File.exist?('/opt/job') && ENV['X'] }`;
    const codebase = withType('def generate = self.class.instances', {
      'lib/puppet/provider/job/p.rb': provider,
    });
    expect([findings(codebase), unknownsOf(codebase)]).toEqual([[], []]);
  });

  const wanting = (source: string) =>
    withModule(`package { 'p': provider => snap }`, { 'lib/puppet/provider/package/other.rb': source });

  test.each([
    ['Puppet::Type.type(:package).provide(:snap)', []],
    ['# Not :snap\nPuppet::Type.type(:package).provide(:snapshot)', ['error invalid-resource']],
    ['NAMES.each { |name| Puppet::Type.type(:package).provide(name) }', ['warning unsupported']],
  ])('a provider is looked for in %j', (source, expected) =>
    expect(findings(wanting(source))).toEqual(expected),
  );

  test('a provider or type that a missing module might have is admitted to be unchecked', () => {
    const missing = { missingModules: ['extra'] };
    expect(findings(wanting(''), missing)).toEqual(['warning unsupported']);
    expect(findings(`resources { 'job': }`, missing)).toEqual(['warning unsupported']);
    expect(findings(`package { 'p': provider => apt }`, missing)).toEqual([]);
  });
});
