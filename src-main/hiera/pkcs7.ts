import { constants, createDecipheriv, privateDecrypt } from 'node:crypto';
import { stringOfBytes } from '../source';

/** AES in CBC mode, by the last byte of its object identifier. */
const CIPHERS = new Map([
  [2, 'aes-128-cbc'],
  [22, 'aes-192-cbc'],
  [42, 'aes-256-cbc'],
]);

/**
 * Opens the PKCS #7 envelope that hiera-eyaml writes, given an RSA private key in PEM form.
 * Undefined if the key is not the one it was made for, or the envelope is damaged.
 */
export function openEnvelope(der: Uint8Array, privateKey: string): string | undefined {
  try {
    const envelope = child(der, [0, 1, 0]);
    const algorithm = child(envelope, [2, 1]);
    const cipher = CIPHERS.get(child(algorithm, [0]).at(-1) ?? 0) ?? '';
    const key = unwrapKey(child(envelope, [1, 0, 3]), privateKey);
    const decipher = createDecipheriv(cipher, key, child(algorithm, [1]));
    return stringOfBytes(Buffer.concat([decipher.update(child(envelope, [2, 2])), decipher.final()]));
  } catch {
    return undefined;
  }
}

/** Node refuses to remove PKCS #1 v1.5 padding, which matters only where an attacker can time the attempt. */
function unwrapKey(wrapped: Uint8Array, privateKey: string): Uint8Array {
  const padded = privateDecrypt({ key: privateKey, padding: constants.RSA_NO_PADDING }, wrapped);
  if (padded.readUInt16BE(0) !== 2) throw new Error('wrong key');
  return padded.subarray(padded.indexOf(0, 2) + 1);
}

/** The content of the DER element reached by taking the n-th element at each level. */
function child(bytes: Uint8Array, path: number[]): Uint8Array {
  return path.reduce((content, index) => {
    const element = elements(content)[index];
    if (!element) throw new Error('damaged envelope');
    return element;
  }, bytes);
}

function elements(bytes: Uint8Array): Uint8Array[] {
  const found: Uint8Array[] = [];
  for (let at = 0; at < bytes.length;) {
    const first = bytes[at + 1] ?? 0;
    const start = at + 2 + (first < 0x80 ? 0 : first - 0x80);
    const length =
      first < 0x80 ? first : bytes.subarray(at + 2, start).reduce((sum, byte) => sum * 256 + byte, 0);
    found.push(bytes.subarray(start, start + length));
    at = start + length;
  }
  return found;
}
