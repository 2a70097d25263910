/** Values that look like what a name or a kind says, and that no one could take for real. */
import type { Kind } from '../../analysis/lacks';
import { PuppetHash, type Value } from '../../values';

export const SECRET_NAME =
  /pass(w(or)?d|phrase)?(?![a-z])|pw(?![a-z])|secret|token|credential|private|salt|key(?![a-z])|hash/i;

/** `made-up-app-db-password`. It has the whole name, so that two of them make two different resources. */
export const textFor = (name: string): string =>
  `made-up-${name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(-48)}`;

const pathFor = (name: string): string => textFor(name).replace(/^made-up-/, '/made-up/');

/** In the range that is set aside for documentation. */
const ADDRESS = '192.0.2.10';

const BY_NAME: readonly [name: RegExp, make: (name: string) => Value][] = [
  [/(^|_)(is|has|use|enable|disable|manage)_\w+$|(^|_)(en|dis)abled?$/, () => false],
  [/port$/, () => 8080n],
  [/(^|_)(uid|gid)$/, () => 60000n],
  [
    /(^|_)(count|size|timeout|interval|iterations|workers|threads|limit|number|days|seconds|mb|gb)$/,
    () => 1n,
  ],
  [/(ip6|ipv6|ipaddress6)(_?addr(ess)?)?$/, () => '2001:db8::10'],
  [/(cidr|subnet|network)$/, () => '192.0.2.0/24'],
  [/netmask$/, () => '255.255.255.0'],
  [/(^|_)(e?mail|contact)(_?addr(ess)?)?$/, (name) => `${textFor(name)}@example.com`],
  [/(^|_)mac_?address\w*$/, () => '00:00:5e:00:53:01'],
  [/(^|_)(ip4?|ipv4|ipaddress\w*|addr(ess)?|gateway)$/, () => ADDRESS],
  [/(url|uri|endpoint)$/, (name) => `https://${textFor(name)}.example.com`],
  [/(^|_)(host(name)?|server|fqdn|domain)$/, (name) => `${textFor(name)}.example.com`],
  [/(path|dir(ectory)?|folder|home|(^|_)(file|root))$/, pathFor],
  [/(version|release)$/, () => '1.0.0'],
  [/(^|_)mode$/, () => '0644'],
  [/(^|_)sha(2|256)(sum)?$/, () => '0'.repeat(64)],
  [/ensure$/, () => 'present'],
];

/** By its last word. */
export function valueNamed(word: string, name: string): Value[] {
  const last = word.toLowerCase().replace(/^.*[:.](?=\w)/, '');
  return BY_NAME.filter(([pattern]) => pattern.test(last)).map(([, make]) => make(name));
}

export function valuesOfKind(kind: Kind, name: string): Value[] {
  const values = {
    hash: [new PuppetHash()],
    array: [[], [textFor(name)]],
    path: [pathFor(name)],
    number: [1n],
    digits: ['1', 1n],
    version: ['1.0.0'],
    boolean: [false, true],
    text: [],
  };
  return values[kind];
}

/** For a pattern, or a check that no type describes. */
export const usualTexts = (name: string): string[] => [
  textFor(name),
  pathFor(name),
  `${textFor(name)}.example.com`,
  `https://${textFor(name)}.example.com`,
  `${textFor(name)}@example.com`,
  ADDRESS,
  '192.0.2.0/24',
  '2001:db8::10',
  `C:${pathFor(name)}`,
  '1.0.0',
  '1',
  '0644',
  'bWFkZS11cA==',
  '0'.repeat(32),
];

/** When nothing says what is wanted. */
export const lastResorts = (name: string): Value[] => [
  [],
  new PuppetHash(),
  true,
  false,
  1n,
  pathFor(name),
  ADDRESS,
];
