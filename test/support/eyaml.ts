import { constants, createCipheriv, generateKeyPairSync, publicEncrypt, randomBytes } from 'node:crypto';

export function keyPair() {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  return { publicKey, pem: String(privateKey.export({ type: 'pkcs1', format: 'pem' })) };
}

export const ours = keyPair();

function der(tag: number, ...parts: Buffer[]) {
  const content = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([tag, 0x82, content.length >> 8, content.length & 0xff]), content]);
}

/** The envelope that `eyaml encrypt` writes, less the name of the recipient. */
export function encrypt(text: string) {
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
