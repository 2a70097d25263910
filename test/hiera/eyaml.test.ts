import { constants, createCipheriv, generateKeyPairSync, publicEncrypt, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lookupOf } from '../../src-main/compiler/lookup';
import { catwalk } from '../support/cli';
import { temporaryFolder, temporaryHome } from '../support/workbench';
import { compileWith, hierarchy, outcome } from './support';

function keyPair() {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  return { publicKey, pem: String(privateKey.export({ type: 'pkcs1', format: 'pem' })) };
}

const ours = keyPair();

function der(tag: number, ...parts: Buffer[]) {
  const content = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([tag, 0x82, content.length >> 8, content.length & 0xff]), content]);
}

/** The envelope that `eyaml encrypt` writes, less the name of the recipient. */
function encrypt(text: string) {
  const [key, iv] = [randomBytes(32), randomBytes(16)];
  const cipher = createCipheriv('aes-256-cbc', key, iv);
  const oid = (hex: string) => der(6, Buffer.from(hex, 'hex'));
  const version = der(2, Buffer.alloc(1));
  const wrapped = publicEncrypt({ key: ours.publicKey, padding: constants.RSA_PKCS1_PADDING }, key);
  const recipient = der(0x30, version, der(0x30), der(0x30, oid('2a864886f70d010101')), der(4, wrapped));
  const content = der(
    0x30,
    oid('2a864886f70d010701'),
    der(0x30, oid('60864801650304012a'), der(4, iv)),
    der(0x80, cipher.update(text), cipher.final()),
  );
  return `ENC[PKCS7,${der(0x30, oid('2a864886f70d010703'), der(0xa0, der(0x30, version, der(0x31, recipient), content))).toString('base64')}]`;
}

const secrets = (token: string) => ({
  ...hierarchy('lookup_key: eyaml_lookup_key, path: s.eyaml'),
  'data/s.eyaml': `k: >\n  ${token.replace(/.{60}/g, '$&\n  ')}\n`,
});
const files = secrets(encrypt('hunter2'));

test('a secret is decrypted by whichever key fits, and is noted as one', () => {
  const options = { eyamlKeys: [keyPair().pem, ours.pem] };
  expect(outcome(files, "lookup('k')", options)).toBe('hunter2');
  const { unknowns, context } = compileWith(files, "lookup('k')", options);
  expect(unknowns).toEqual([]);
  expect([...lookupOf(context).secrets]).toEqual([['k', new Set(['hunter2'])]]);
});

test('the command line takes the key from a file', async () => {
  temporaryHome();
  const folder = temporaryFolder({ ...files, 'manifests/site.pp': 'node a {}' });
  const key = join(temporaryFolder({ 'key.pem': ours.pem }), 'key.pem');
  const { stdout } = await catwalk('lookup', folder, 'k', '--eyaml-key', key, '--show-sensitive');
  expect(stdout).toContain('hunter2');
});

test('without its key it is a placeholder that changes only with the secret', () => {
  const placeholder = outcome(files, "lookup('k')");
  expect(placeholder).toMatch(/^<encrypted \w+>$/);
  expect(outcome(files, "lookup('k')", { node: 'other' })).toBe(placeholder);
  expect(outcome(secrets(encrypt('other')), "lookup('k')")).not.toBe(placeholder);
  expect(compileWith(files, "lookup('k')").unknowns).toMatchObject([
    { kind: 'secret', key: 'eyaml k in data/s.eyaml' },
  ]);
});

test('a stub stands in for it', () => {
  expect(outcome(files, "lookup('k')", { stubs: { 'eyaml k in data/s.eyaml': 'stub' } })).toBe('stub');
});
