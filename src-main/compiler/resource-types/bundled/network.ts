import type { PuppetVersion } from '../../../../src-shared/catalog';
import { type Check, matching, oneWord, without } from '../checks';
import { type AttributeSpec, checked, presence, provider, since, type TypeSpec, yesOrNo } from '../declare';

const KEY_TYPES = [
  'ssh-rsa',
  'ssh-ed25519',
  'ssh-dss',
  'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521',
];

const keyType: AttributeSpec = {
  doc: "The key's algorithm.",
  values: KEY_TYPES,
  check: matching(
    /^(rsa|dsa|ed25519|ecdsa-sk|ed25519-sk|(sk-)?(ssh-(rsa|dss|ed25519)|ecdsa-sha2-nistp(256|384|521))((-cert-v01)?@openssh\.com)?)$/,
    `is not one of ${KEY_TYPES.join(', ')}`,
  ),
};

const address: Check = (value) => {
  const text = String(value);
  const isV4 = /^\d{1,3}(\.\d{1,3}){3}$/.test(text) && text.split('.').every((part) => Number(part) <= 255);
  return isV4 || /^\s*[\da-f]*:[\da-f:.]+(%.+)?\s*$/i.test(text) ? undefined : 'is no IP address';
};

const hostName: Check = (value) =>
  String(value)
    .replace(/\.+$/, '')
    .split('.')
    .every((label) => /^\w([\w-]*\w)?$/.test(label))
    ? undefined
    : 'is no host name';

export const host = (): TypeSpec => ({
  name: 'host',
  doc: 'A line in the hosts file.',
  attributes: {
    name: checked('The host name. By default, the title.', hostName),
    ensure: presence('line'),
    ip: checked('The address, IPv4 or IPv6.', address),
    host_aliases: checked('Further names for the host.', oneWord),
    comment: checked('A comment at the end of the line.', without(/[\r\n]/, 'a line break')),
    target: 'The hosts file. By default, /etc/hosts.',
    provider: provider('parsed'),
  },
});

export const sshAuthorizedKey = (): TypeSpec => ({
  name: 'ssh_authorized_key',
  doc: 'A public key that may log in as a user.',
  attributes: {
    name: "The key's comment, which must be unique. By default, the title.",
    ensure: presence('key'),
    user: 'The account that the key opens.',
    type: keyType,
    key: checked(
      'The key in Base64, without its type and comment.',
      without(/\s/, 'white space: leave out the type and the comment'),
    ),
    options: checked(
      'Restrictions on the key, one an element.',
      matching(/^[-\w]+(=".*")?$/m, 'must be option or option="value"; give several as an array'),
    ),
    target: "The file that holds the key. By default, the user's ~/.ssh/authorized_keys.",
    drop_privileges: since('7', yesOrNo('Write the file as the user, not as root.')),
    provider: provider('parsed'),
  },
  validate: (key) =>
    key.has('user') || key.has('target') ? [] : [{ message: 'it needs a user or a target' }],
  automatic: (key) => key.requires('user', 'user', 'the key belongs to that user').slice(0, 1),
});

/** `host@type`, where the type may hold an `@` of its own. */
function parseKeyTitle(title: string): Record<string, string> {
  const at = title.indexOf('@');
  return at < 0 ? { name: title } : { name: title.slice(0, at), type: title.slice(at + 1) };
}

export const sshkey = (puppet: PuppetVersion): TypeSpec => ({
  name: 'sshkey',
  doc: "A host's public key, in the file of known hosts.",
  ...(puppet === '3' ? {} : { key: ['type', 'name'], parseTitle: parseKeyTitle }),
  attributes: {
    name: checked(
      'The host. By default, the title.',
      without(/[\s,]/, 'white space or commas: use host_aliases'),
    ),
    ensure: presence('key'),
    type: keyType,
    key: 'The key in Base64, without its type.',
    host_aliases: checked(
      'Further names and addresses of the host.',
      without(/[\s,]/, 'white space or commas: give an array'),
    ),
    target: "The file of known hosts. By default, the system's.",
    provider: provider('parsed'),
  },
});
