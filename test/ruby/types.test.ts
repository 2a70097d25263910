import { describe, expect, test } from 'vitest';
import type { AgentCatalog, AgentResource } from '../../src-main/agent/catalog';
import { inspect } from '../../src-main/agent/types/inspect';
import { analyse } from '../../src-main/analysis/analyse';
import { finalParameters } from '../../src-main/compiler';
import { compileFiles, resourcesOf } from '../support/compile';
import { firstError, withModule } from './support';

const typed = (manifest: string, body: string, files = {}) =>
  withModule(manifest, { 'lib/puppet/type/job.rb': `Puppet::Type.newtype(:job) do\n${body}\nend`, ...files });

const provider = (name: string, body: string) => ({
  [`lib/puppet/provider/job/${name}.rb`]: `Puppet::Type.type(:job).provide(:${name}) do\n${body}\nend`,
});

/** What the agent makes of the first Job. */
function viewOf(codebase: Record<string, string>) {
  const compilation = compileFiles(codebase);
  expect(compilation.problems).toEqual([]);
  const resources: AgentResource[] = compilation.resources.map((resource) => ({
    ...resource,
    parameters: finalParameters(resource, compilation.dialect),
  }));
  const find = (type: string, name: string) =>
    resources.find((each) => each.type.toLowerCase() === type.toLowerCase() && each.title === name);
  const jobs = resources.filter(({ type }) => type === 'Job');
  const { nativeType } = compilation.resources.find(({ type }) => type === 'Job')!;
  return inspect(jobs, () => nativeType, { resources, find } as unknown as AgentCatalog).get(jobs[0]!)!;
}

const relationshipsOf = (codebase: Record<string, string>) =>
  viewOf(codebase).automatic!.map(({ kind, type, name }) => `${kind} ${type} ${name}`);

const errorsOnAgent = (codebase: Record<string, string>) =>
  analyse(compileFiles(codebase)).diagnostics.filter(({ severity }) => severity === 'error');

const automaticLinksOf = (manifest: string, body: string) =>
  analyse(compileFiles(typed(manifest, body)))
    .graph.links.filter(({ reason }) => reason.kind === 'automatic')
    .map(({ from, to, refresh }) => `${from.ref} ${refresh ? '~>' : '->'} ${to.ref}`);

describe('while compiling', () => {
  test('a type has the attributes that it declares', () => {
    const body = 'newparam(:name); newproperty(:hour) { newvalues(:default, /1/) }';
    expect(resourcesOf(typed(`job { 'a': hour => 1 }`, body))).toEqual({ 'Job[a]': { hour: 1 } });
    expect(firstError(typed(`job { 'a': ensure => present }`, body))).toMatch(/unknown-parameter/);
  });

  test('`provider` is an attribute once there is a provider, which may add others', () => {
    const manifest = `job { 'a': provider => cron, minute => 5 }`;
    expect(firstError(typed(manifest, 'newparam(:name); newparam(:minute)'))).toMatch(
      /unknown-parameter.*provider/,
    );
    const files = provider('cron', 'resource_type.newparam(:minute)');
    expect(firstError(typed(manifest, 'newparam(:name)', files))).toBeUndefined();
  });

  test('title patterns decide which resources are the same', () => {
    const body = `
      def self.title_patterns = [[%r{\\A(\\w+)/(\\w+)\\z}, [[:user], [:task]]], [/(.*)/, [[:task]]]]
      newparam(:user, namevar: true); newparam(:task, namevar: true)`;
    expect(firstError(typed(`job { 'ann/a': } job { 'bob/a': }`, body))).toBeUndefined();
    expect(firstError(typed(`job { 'ann/a': } job { 'b': user => ann, task => a }`, body))).toMatch(
      /duplicate/,
    );
  });

  test('a part of the type API that is missing is named, with its place', () => {
    expect(firstError(typed(`job { 'a': }`, 'newparam(:name)\nnewcheck(:x)'))).toMatch(
      /type\/job\.rb:3 unsupported: .*newcheck/,
    );
  });
});

describe('on the agent', () => {
  test('defaults and munging come before automatic relationships', () => {
    const body = `
      newparam(:name)
      newparam(:runner) { defaultto { "SVC-#{resource[:name]}" }; munge(&:downcase) }
      newproperty(:files, array_matching: :all)
      autorequire(:user) { self[:runner] }
      autonotify(:file) { self[:files] }
      autobefore(:package) { nil }`;
    expect(relationshipsOf(typed(`job { 'a': files => ['/x', '/y'] }`, body))).toEqual([
      'require user svc-a',
      'notify file /x',
      'notify file /y',
    ]);
  });

  test('a type can look through the catalog', () => {
    const body = `newparam(:name)
      autorequire(:file) { catalog.resources.select { _1.is_a?(Puppet::Type.type(:file)) && _1[:owner] == name }.map(&:name) }`;
    const manifest = `job { 'ann': } file { 'f': path => '/f', owner => ann; '/g': owner => bob }`;
    expect(relationshipsOf(typed(manifest, body))).toEqual(['require file /f']);
  });

  test.each([
    'select { _1.type == :file }',
    'select { |each| case each when Puppet::Type.type(:file) then true end }',
    'select { _1.class.name == :file }',
    'select { _1.ref.start_with?("File") }',
    'reject { _1.type != :file }',
    'grep(Puppet::Type.type(:file))',
    'then { |all| [all.find { _1.title == "/a" }, all.to_a.last] }',
  ])('catalog.resources.%s finds the files', (search) => {
    const body = `newparam(:name); autorequire(:file) { catalog.resources.${search} }`;
    const manifest = `define d {} file { '/a': } d { 'x': } job { 'j': } file { '/b': }`;
    expect(relationshipsOf(typed(manifest, body))).toEqual(['require file /a', 'require file /b']);
  });

  test("an attribute counts only if the node's provider has its feature", () => {
    const body = `feature :spooled, ''; newparam(:name); newparam(:spool, required_features: :spooled)
      autorequire(:file) { self[:spool] }`;
    const codebase = (family: string) =>
      typed(`job { 'a': spool => '/q' }`, body, {
        ...provider('plain', ''),
        ...provider('rich', `has_feature :spooled; confine osfamily: :${family}; defaultfor kernel: :linux`),
      });
    expect(relationshipsOf(codebase('debian'))).toEqual(['require file /q']);
    expect(relationshipsOf(codebase('redhat'))).toEqual([]);
  });

  test('a provider may be confined by a legacy fact that Puppet 8 does not send', () => {
    const codebase = typed(
      `job { 'a': hour => 25 }`,
      'newparam(:name); newparam(:hour) { validate { |hour| provider.check(hour) } }',
      provider('clock', "confine osfamily: :debian; def check(hour) = raise('no such hour')"),
    );
    const facts = { os: { family: 'Debian' } };
    const { errors } = analyse(compileFiles(codebase, { puppet: '8', facts }));
    expect(errors.map(({ diagnostic }) => diagnostic.message)).toEqual([
      expect.stringContaining('no such hour'),
    ]);
  });

  test('generated resources are reported', () => {
    const body = `newparam(:name); def generate = [Puppet::Type.type(:file).new(path: "/#{name}", mode: '0600')]`;
    const [file] = viewOf(typed(`job { 'a': }`, body)).generated!;
    expect([file!.type, file!.title, file!.parameters.get('mode')]).toEqual(['File', '/a', '0600']);
  });

  test('each generated resource has the relationships of its own title', () => {
    const body = `newparam(:name); autorequire(:notify) { [self[:name]] }
      def generate = self[:name] == 'a' ? %w[b c].map { |name| self.class.new(name: name) } : []`;
    expect(automaticLinksOf(`job { 'a': } notify { ['b', 'c']: }`, body)).toEqual([
      'Notify[b] -> Job[b]',
      'Notify[c] -> Job[c]',
    ]);
  });

  test('a type may redefine the methods that give its relationships', () => {
    const body = `newparam(:name); autorequire(:notify) { 'first' }
      def autorequire(catalog) = super << Puppet::Relationship.new(self, catalog.resource('Notify[last]'))
      def autonotify(catalog) = [Puppet::Relationship.new(self, catalog.resource(:notify, 'told'))]`;
    expect(automaticLinksOf(`job { 'a': } notify { ['first', 'last', 'told']: }`, body)).toEqual([
      'Notify[first] -> Job[a]',
      'Job[a] -> Notify[last]',
      'Job[a] ~> Notify[told]',
    ]);
  });

  test.each([
    ['an alias', 'munge { |name| resource.catalog.alias(resource, name.downcase); name }'],
    ['a munged name', 'munge(&:downcase)'],
  ])('%s is found by a resource that was declared earlier, and may clash', (_, munging) => {
    const body = `newparam(:name) { ${munging} }; newparam(:after)
      autorequire(:job) { self[:after] if self[:after] && catalog.resource(:job, self[:after]) }`;
    expect(automaticLinksOf(`job { 'a': after => 'big'; 'BIG': }`, body)).toEqual(['Job[BIG] -> Job[a]']);
    expect(errorsOnAgent(typed(`job { ['Big', 'BIG']: }`, body))).toMatchObject([
      { code: 'duplicate-declaration' },
    ]);
  });

  test.each([
    ["'0644'", 0],
    ["'u+x,go-w'", 0],
    ['420', 0],
    ["'0899'", 1],
  ])("Puppet's helper for file modes judges %s", (mode, errors) => {
    const body = `newparam(:name)
      newparam(:mode) { include Puppet::Util::SymbolicFileMode; validate { |mode| raise 'bad' unless valid_symbolic_mode?(mode) } }`;
    const found = analyse(compileFiles(typed(`job { 'a': mode => ${mode} }`, body))).diagnostics;
    expect(found.map(({ code }) => code)).toEqual(Array(errors).fill('invalid-resource'));
  });

  test('a check sees only the resources that were declared before its own', () => {
    const body = `newparam(:name); newparam(:hour)
      validate do
        raise "#{title} clashes" if catalog.resources.any? { |other| other.type == :job && other[:hour] == self[:hour] }
      end`;
    const messagesOf = (manifest: string) =>
      errorsOnAgent(typed(manifest, body)).map(({ message }) => message);
    expect(messagesOf(`job { 'a': hour => 1; 'b': hour => 2 }`)).toEqual([]);
    expect(messagesOf(`job { 'a': hour => 1; 'b': hour => 1 }`)).toEqual([
      expect.stringContaining('b clashes'),
    ]);
  });

  test('and finds only those by name, also where the same request was made before', () => {
    const body = `newparam(:name); validate { raise 'too early' unless catalog.resource(:notify, 'n') }`;
    const countOf = (manifest: string) => errorsOnAgent(typed(manifest, body)).length;
    expect(countOf(`notify { 'x': } notify { 'n': } job { 'a': }`)).toBe(0);
    expect(countOf(`job { 'a': } notify { 'n': }`)).toBe(1);
  });

  test('a refused value is an error, also where it is Sensitive', () => {
    const body = 'newparam(:name); newparam(:mode) { newvalues(:fast, /^\\d+$/) }';
    expect(errorsOnAgent(typed(`job { 'a': mode => 12 }`, body))).toEqual([]);
    const [error] = errorsOnAgent(typed(`job { 'a': mode => Sensitive('hunter2') }`, body));
    expect(error!.message).toContain('Invalid value "hunter2"');
  });

  test("a check that needs the agent's machine is passed over", () => {
    const body =
      "newparam(:name) { validate { |value| raise 'absent' unless `id #{value}`.include?('uid') } }";
    expect(errorsOnAgent(typed(`job { 'ann': }`, body))).toEqual([]);
  });
});

describe('the Resource API', () => {
  const registered = (manifest: string) =>
    withModule(manifest, {
      'lib/puppet/type/job.rb': `require 'puppet/resource_api'
        Puppet::ResourceApi.register_type(name: 'job', autorequire: { file: '$script' }, attributes: {
          name: { type: 'String', behaviour: :namevar },
          hour: { type: 'Integer[0, 23]' },
          script: { type: 'String', default: '/run' },
        })`,
    });

  test('defaults feed relationships', () => {
    expect(relationshipsOf(registered(`job { 'a': hour => 3 }`))).toEqual(['require file /run']);
  });

  test('values are checked against their types, and must be given', () => {
    expect(errorsOnAgent(registered(`job { 'a': hour => 24 }`))[0]!.message).toContain('Integer[0, 23]');
    expect(errorsOnAgent(registered(`job { 'a': }`))[0]!.message).toContain('not provided: hour');
  });
});

describe('a resource that another has looked into', () => {
  const looking = (rule: string) => `taken = []
    newparam(:name); newparam(:after); newparam(:number) { validate { |number| ${rule} } }
    autorequire(:job) { self[:after] if self[:after] && catalog.resource(:job, self[:after])[:name] }`;
  const errorsOf = (numbers: string[], rule: string) =>
    errorsOnAgent(typed(`job { 'a': after => 'b', ${numbers[0]}; 'b': ${numbers[1]} }`, looking(rule))).map(
      ({ message }) => message,
    );

  test('is validated once', () => {
    const rule = `raise 'taken' if taken.include?(number); taken << number`;
    expect(errorsOf(['number => 1', 'number => 2'], rule)).toEqual([]);
    expect(errorsOf(['number => 1', 'number => 1'], rule)).toEqual([
      expect.stringMatching(/Job\[b\].*taken/),
    ]);
  });

  test('is validated once, though an earlier one has asked about its machine', () => {
    const rule = `number == 0 ? File.exist?('/opt/job') : taken.include?(number) ? raise('taken') : taken << number`;
    const code = `job { 'z': number => 0; 'a': after => 'b'; 'b': number => 1 }`;
    const errors = errorsOnAgent(typed(code, looking(rule)));
    expect(errors.filter(({ message }) => message.includes('taken'))).toEqual([]);
  });

  test('is not refused for what only its machine knows', () => {
    expect(errorsOf(['', 'number => 2'], `raise 'absent' unless File.exist?('/opt/job')`)).toEqual([]);
  });
});
