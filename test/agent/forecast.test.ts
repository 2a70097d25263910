import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { simulate } from '../../src-main/analysis/questions';
import { diagnosticsOf } from '../../src-main/analysis/report';
import { analysisOf, applied, codesOf, SITE } from '../analysis/support';
import { diffOf, summaries } from '../compare/support';

interface Case {
  site: string;
  files?: Record<string, string>;
  modules?: string[];
  os?: string;
  finds?: string[];
  fixed?: string;
}

const FOLDER = `${import.meta.dirname}/forecast`;

const type = (name: string, attributes: string, body = '') =>
  `Puppet::Type.newtype(:${name}) { %i[${attributes}].each { |each| newparam(each) }; ${body} }`;

/** As much of these modules as a forecast reads. scripts/confirm-forecast.rb uses the real ones. */
const MODULES: Record<string, Record<string, string>> = {
  concat: {
    'modules/concat/lib/puppet/type/concat_fragment.rb': type(
      'concat_fragment',
      'name target content source order',
    ),
    'modules/concat/lib/puppet/type/concat_file.rb': type(
      'concat_file',
      'order',
      'newparam(:path, namevar: true); define_method(:generate) { [Puppet::Type.type(:file).new(path: self[:path], ensure: :file)] }',
    ),
  },
  stdlib: {
    'modules/stdlib/lib/puppet/type/file_line.rb': type(
      'file_line',
      'name ensure path line match match_for_absence replace',
    ),
  },
  inifile: {
    'modules/inifile/lib/puppet/type/ini_setting.rb': type(
      'ini_setting',
      'name ensure path section setting value',
    ),
  },
};

describe.each(readdirSync(FOLDER))('%s', (file) => {
  const cases = parse(readFileSync(`${FOLDER}/${file}`, 'utf8')) as Record<string, Case>;
  test.each(Object.entries(cases))('%s', (_, { site, files, modules = [], os, finds = [], fixed }) => {
    const codebase = {
      [SITE]: `$root = '/scratch'\n${site}`,
      ...files,
      ...Object.fromEntries(modules.flatMap((name) => Object.entries(MODULES[name] ?? {}))),
    };
    const analysis = analysisOf(codebase, os ? { facts: { os: { family: os } } } : {});
    const found = diagnosticsOf(analysis, fixed ? 'all' : undefined);
    expect(found.map(({ severity, code, message }) => `${severity} ${code} ${message}`)).toEqual(
      finds.map((each) => expect.stringMatching(each.replace(/^\S+ \S+ /, '$&.*'))),
    );
    expect(found.every(({ line }) => line !== undefined)).toBe(true);
    if (fixed) expect(applied(codebase, found[0]!.fixes![0]!)[SITE]).toMatch(new RegExp(fixed));
  });
});

const DOOMED = `file { '/a': source => 'puppet:///modules/gone/a' } ~> service { 'a': }`;

test('a simulated run skips what follows a failure that is certain', () => {
  const { steps } = simulate(analysisOf(DOOMED), { change: ['File[/a]'], fail: [] });
  expect(steps.map(({ outcome }) => outcome)).toEqual(['failed', 'skipped']);
});

test('a deferred call that no resource is given stops the run only before Puppet 8', () => {
  const code = `class a ($unused = Deferred('gone::f')) { } include a`;
  expect([codesOf(code, { puppet: '7' }), codesOf(code, { puppet: '8' })]).toEqual([
    ['fails-when-applied'],
    [],
  ]);
});

test('a module may be in a folder of the path that only the server has', () => {
  expect(codesOf(DOOMED, { modulePath: ['modules', '/srv/private/modules'] })).toEqual([]);
});

test('a predicted error can be silenced, and a module that is not at hand raises none', () => {
  expect(codesOf(`${DOOMED} # catwalk:ignore missing-source`)).toEqual([]);
  expect(codesOf(DOOMED, { missingModules: ['gone'] })).toEqual([]);
});

describe('a branch', () => {
  const side = (source: string, text: string) => ({
    [SITE]: `file { '/a': source => 'puppet:///modules/m/${source}' } -> file { '/b': content => '${text}' } ~> service { 's': }`,
    'modules/m/files/a': 'a',
  });

  test.each([
    ['a', 'a', 'changed', true],
    ['a', 'gone', 'broken', false],
    ['gone', 'gone', 'changed', false],
    ['gone', 'a', 'fixed', true],
  ])(
    'from the source %s to %s is %s, and restarts only what is not skipped',
    (from, to, status, restarts) => {
      const diff = diffOf(side(from, 'one'), side(to, 'two'));
      expect([diff.status, summaries(diff).includes('Service[s]: would restart')]).toEqual([
        status,
        restarts,
      ]);
    },
  );
});
