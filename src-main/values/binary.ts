import { isUtf8 } from 'node:buffer';
import { bytesOfString, stringOfBytes } from '../source';
import { PuppetError } from './error';
import { Binary } from './value';

export const toBase64Lines = (binary: Binary): string => binary.identity().replace(/.{1,60}/g, '$&\n');

export const toUrlSafeBase64 = (binary: Binary): string =>
  binary.identity().replaceAll('+', '-').replaceAll('/', '_');

export function bytesToText({ bytes }: Binary): string {
  if (!isUtf8(bytes))
    throw new PuppetError('bad-conversion', 'These bytes are not valid UTF-8, so they cannot be a String');
  return stringOfBytes(bytes);
}

/** `%B` is strict base64, `%b` lenient, `%u` URL-safe; `%s` and `%r` take the text's own bytes. */
export function parseBinary(text: string, format = '%B'): Binary {
  if (format === '%s' || format === '%r') return new Binary(bytesOfString(text));
  if (format === '%b') return new Binary(Buffer.from(text.replace(/[^A-Za-z\d+/=]/g, ''), 'base64'));
  const padded = text.includes('=') ? text : text.padEnd(Math.ceil(text.length / 4) * 4, '=');
  const standard = format === '%u' ? padded.replaceAll('-', '+').replaceAll('_', '/') : text;
  const binary = new Binary(Buffer.from(standard, 'base64'));
  if (binary.identity() !== standard) throw new PuppetError('bad-conversion', 'The text is not valid base64');
  return binary;
}
