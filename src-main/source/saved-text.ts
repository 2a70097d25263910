/** Text as people's tools save it, for the editor and Catwalk's own inputs. What Puppet reads never comes this way. */
import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { bytesOfString, stringOfBytes, withoutMark } from './text';

const DETECTION = {
  includeEncodings: ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252', 'iso8859-1'],
  compatNames: false,
  maxBytes: Number.MAX_SAFE_INTEGER,
};

/** The detector names no encoding for what looks binary to it. Such bytes are kept, like stray ones in UTF-8. */
const isPlain = (encoding: string | null): encoding is null | 'ascii' | 'utf-8' | 'UTF-8' =>
  encoding === null || /^(ascii|utf-8)$/i.test(encoding);

export const decodeText = (bytes: Uint8Array, encoding: string | null): string =>
  isPlain(encoding) ? stringOfBytes(bytes) : iconv.decode(bytes, encoding, { stripBOM: false });

export const encodeText = (text: string, encoding: string): Buffer =>
  isPlain(encoding) ? bytesOfString(text) : iconv.encode(text, encoding);

/**
 * With any byte order mark. The detector takes a tenth of a second to unpack its models, so UTF-8 does without it.
 * UTF-16 can pass for UTF-8, and then has zero bytes.
 */
export const markedText = (bytes: Uint8Array): string =>
  isUtf8(bytes) && !bytes.includes(0)
    ? stringOfBytes(bytes)
    : decodeText(bytes, chardet.detect(bytes, DETECTION).encoding);

export const savedText = (bytes: Uint8Array = new Uint8Array()): string => withoutMark(markedText(bytes));
