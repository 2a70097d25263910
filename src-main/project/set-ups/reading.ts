/** A damaged or unusual file is the tests' affair: it gives nothing, and stops nothing. */
import type { Json } from '../../../src-shared/catalog';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { attempt } from '../../storage/disk-errors';
import { parseSaved } from '../facts/parse-saved';

export const hashOf = (json: Json | undefined): JsonObject => (isObject(json) ? json : {});

export const listOf = (json: Json | undefined): Json[] =>
  Array.isArray(json) ? json : json === undefined || json === null ? [] : [json];

export const textsOf = (json: Json | undefined): string[] =>
  listOf(json).filter((item) => typeof item === 'string');

export const hashIn = (file: string, text: string): JsonObject =>
  hashOf(attempt(() => parseSaved(file, text, 'bad-settings')));
