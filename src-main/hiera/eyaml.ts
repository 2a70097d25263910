import { createHash } from 'node:crypto';
import { rubyToS, type PuppetHash, type Value } from '../values';
import type { Caller, HieraHost } from './host';
import { mapStrings } from './interpolation';
import { treePathOf } from './locations';
import { openEnvelope } from './pkcs7';

const TOKEN = /ENC\[(?:(\w+),)?([A-Za-z0-9+/=\s]+?)\]/g;

/** Where a secret is written. */
export interface SecretPlace {
  readonly key: string;
  readonly file: string;
  readonly options: PuppetHash;
}

/**
 * Replaces each `ENC[...]` by its plain text. Without the key it gives a placeholder made from the
 * cipher text, so that it is the same on every compile and changes when the secret does.
 */
export function revealSecrets(host: HieraHost, caller: Caller, value: Value, place: SecretPlace): Value {
  let count = 0;
  function reveal(_token: string, method: string | undefined, base64: string): string {
    const cipherText = Buffer.from(base64, 'base64');
    const keys = (method ?? 'PKCS7').toUpperCase() === 'PKCS7' ? privateKeys(host, place.options) : [];
    const name = `${place.key}${++count > 1 ? ` #${count}` : ''} in ${place.file}`;
    for (const key of keys) {
      const plain = openEnvelope(cipherText, key);
      if (plain === undefined) continue;
      host.decrypted(place.key, plain);
      return plain;
    }
    const reason = keys.length > 0 ? 'no known key decrypts it' : 'its private key is not at hand';
    const digest = createHash('sha256').update(cipherText).digest('hex').slice(0, 16);
    const question = {
      kind: 'secret',
      key: `eyaml ${name}`,
      message: `${name} is encrypted, and ${reason}`,
    } as const;
    return rubyToS(caller.unknown(question, `<encrypted ${digest}>`));
  }
  return mapStrings(value, (text) =>
    /ENC\[.*\]/.test(text) ? text.replace(TOKEN, reveal).replace(/\r?\n$/, '') : text,
  );
}

function privateKeys({ tree, serverPaths, eyamlKeys }: HieraHost, options: PuppetHash): readonly string[] {
  const path = options.get('pkcs7_private_key');
  const own = typeof path === 'string' ? tree.readText(treePathOf(serverPaths, '', path)) : undefined;
  return own === undefined ? eyamlKeys : [...eyamlKeys, own];
}
