import { describe, expect, test } from 'vitest';
import { summaryOf } from '../../src-shared/diff/wording';
import { diffOf, SITE } from './support';

const inSection = (section: string, ...sides: Parameters<typeof diffOf>) =>
  diffOf(...sides)
    .findings.filter((finding) => finding.section === section)
    .map(summaryOf);

describe('an edge that comes with its resource', () => {
  test('is ordering where the edit spells it out', () => {
    const [from, to] = [`service { s: }\n`, `service { s: }\npackage { p: }\nPackage[p] -> Service[s]\n`];
    expect(inSection('ordering', from, to)).toEqual(['Package[p] -> Service[s]: added']);
    expect(inSection('ordering', to, from)).toEqual(['Package[p] -> Service[s]: removed']);
  });

  test('is bookkeeping where it is automatic, or was written before', () => {
    const from = `file { '/d': ensure => directory }\ndefine conf { file { $title: notify => Service[s] } }\nservice { s: }\n`;
    expect(inSection('bookkeeping', from, `${from}conf { '/d/a': }\n`)).toEqual(
      expect.arrayContaining(['File[/d] -> File[/d/a]: added', 'File[/d/a] ~> Service[s]: added']),
    );
  });
});

describe('one problem is not both cured and new', () => {
  const owned = (paths: string, owner = 'svc') => `file { [${paths}]: owner => ${owner} }`;

  test.each([
    [`'/a', '/b'`, `'/a', '/b', '/c'`],
    [`'/a', '/b'`, `'/b'`],
    [`'/a'`, `'/b'`],
  ])('when a warning about %s comes to be about %s', (from, to) => {
    expect(inSection('problems', owned(from), owned(to))).toEqual([]);
  });

  test('when its code moves to another file', () => {
    const code = 'notify { "a${unset}": }';
    expect(inSection('problems', '', code)).toHaveLength(1);
    expect(inSection('problems', { [SITE]: code }, { [SITE]: '', 'manifests/more.pp': code })).toEqual([]);
  });

  test('when a cycle grows', () => {
    const cycle = (chain: string) => `notify { [a, b, c]: } Notify[a] -> ${chain} -> Notify[a]`;
    const { findings } = diffOf(cycle('Notify[b]'), cycle('Notify[b] -> Notify[c]'));
    expect(findings.filter(({ type }) => type === 'problem')).toMatchObject([{ kind: 'new' }]);
  });

  test('but a warning about another account is another warning', () => {
    expect(inSection('problems', owned(`'/a'`), owned(`'/a'`, 'deploy'))).toEqual([
      expect.stringMatching(/^new warning: .*'deploy'/),
      expect.stringMatching(/^cured warning: .*'svc'/),
    ]);
  });
});
