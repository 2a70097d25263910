import type { PuppetVersion } from '../../../../src-shared/catalog';
import { type AttributeSpec, flag, presence, provider, since, type TypeSpec } from '../declare';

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
};

export const host = (): TypeSpec => ({
  name: 'host',
  doc: 'A line in the hosts file.',
  attributes: {
    name: 'The host name. By default, the title.',
    ensure: presence('line'),
    ip: 'The address, IPv4 or IPv6.',
    host_aliases: 'Further names for the host.',
    comment: 'A comment at the end of the line.',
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
    key: 'The key in Base64, without its type and comment.',
    options: 'Restrictions on the key, one an element.',
    target: "The file that holds the key. By default, the user's ~/.ssh/authorized_keys.",
    drop_privileges: since('6', flag('Write the file as the user, not as root.')),
    provider: provider('parsed'),
  },
});

/** `host@type`, where the type may hold an `@` of its own. */
function parseKeyTitle(title: string): Record<string, string> {
  const at = title.indexOf('@');
  return at < 0 ? { name: title } : { name: title.slice(0, at), type: title.slice(at + 1) };
}

export const sshkey = (puppet: PuppetVersion): TypeSpec => ({
  name: 'sshkey',
  doc: "A host's public key, in the file of known hosts.",
  ...(puppet < '6' ? {} : { key: ['type', 'name'], parseTitle: parseKeyTitle }),
  attributes: {
    name: 'The host. By default, the title.',
    ensure: presence('key'),
    type: keyType,
    key: 'The key in Base64, without its type.',
    host_aliases: 'Further names and addresses of the host.',
    target: "The file of known hosts. By default, the system's.",
    provider: provider('parsed'),
  },
});
