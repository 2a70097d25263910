import { deserialize, serialize } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';

/** Plain data as few bytes. */
export const pack = (data: unknown): Uint8Array => gzipSync(serialize(data), { level: 1 });

/** Throws on any damage, which the checksum of gzip finds. */
export const unpack = <Data>(bytes: Uint8Array): Data => deserialize(gunzipSync(bytes)) as Data;
