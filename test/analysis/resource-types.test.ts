import { expect, test } from 'vitest';
import { acceptsAttribute, coreType } from '../../src-main/compiler/builtins';

test.each([
  ['file', '7', false, 'core'],
  ['cron', '7', true, 'bundled'],
  ['cron', '8', false, undefined],
  ['cron', '3', false, 'core'],
  ['Nagios_host', '3', true, 'core'],
  ['nagios_host', '7', true, undefined],
] as const)('%s in Puppet %s, with bundled types %s, is %s', (name, puppet, bundled, origin) => {
  expect(coreType(name, { puppet, bundled })?.origin).toBe(origin);
});

test('an attribute is known only from the release that brought it', () => {
  const accepts = (puppet: '3' | '7') =>
    acceptsAttribute(coreType('package', { puppet, bundled: true })!, 'mark');
  expect([accepts('3'), accepts('7')]).toEqual([false, true]);
});

test.each([
  ['file', '/a/b//', { path: '/a/b' }],
  ['file', '/', { path: '/' }],
  ['file', 'C:/', { path: 'C:/' }],
  ['sshkey', 'host@sk-ssh-ed25519@openssh.com', { name: 'host', type: 'sk-ssh-ed25519@openssh.com' }],
  ['exec', '/bin/true', { command: '/bin/true' }],
])('the title of %s { %s } implies %o', (name, title, implied) => {
  expect(Object.fromEntries(coreType(name, { puppet: '7', bundled: true })!.parseTitle(title)!)).toEqual(
    implied,
  );
});
