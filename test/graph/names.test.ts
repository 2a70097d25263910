import { expect, test } from 'vitest';
import { shortPath } from '../../src-renderer/ui/format';
import { showJson } from '../../src-shared/json';

test.each([
  [{ a: [1, { __number: '1.0' }, null] }, '{"a":[1,1.0,null]}'],
  [{ __ptype: 'Sensitive', __pvalue: 'Sensitive [value redacted]' }, 'Sensitive [value redacted]'],
  [[{ __ptype: 'Sensitive', __pvalue: 'shown' }], '[Sensitive("shown")]'],
  [{ __ptype: 'Deferred', name: 'join', arguments: [['a'], ','] }, 'Deferred("join", [["a"],","])'],
  [{ __ptype: 'Hash', __pvalue: [80, { __ptype: 'Regexp', __pvalue: '^a' }] }, '{80:Regexp("^a")}'],
  [{ __ptype: 'Default' }, 'default'],
])('%j is shown as %s', (json, shown) => {
  expect(showJson(json)).toBe(shown);
});

test('plain data is indented as JSON is', () => {
  const data = { a: [1, { b: 'two\nlines' }, []], c: {} };
  expect(showJson(data, 2)).toBe(JSON.stringify(data, null, 2));
});

test('files of one name have different short names', () => {
  const files = [
    'data/common.yaml',
    'data/roles/common.yaml',
    'modules/ntp/data/common.yaml',
    'modules/ntp/templates/main.conf.erb',
    'site/profile/templates/main.conf.erb',
    'site/profile/templates/ntp/main.conf.erb',
    'site/role/manifests/site.pp',
    'manifests/site.pp',
  ];
  expect(files.map(shortPath)).toEqual([
    'data/common.yaml',
    'data/roles/common.yaml',
    'ntp/data/common.yaml',
    'ntp/main.conf.erb',
    'profile/main.conf.erb',
    'profile/ntp/main.conf.erb',
    'role/site.pp',
    'site.pp',
  ]);
});
