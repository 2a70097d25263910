import type { Value } from '../../values';
import type { Undecided } from '../catalog';
import { isAbsolutePath } from './file-paths';
import type { Instance } from './instance';

/** Judges one value, or one element of a list. The answer completes "mode '0648' ...". */
export type Check = (value: Value, resource: Instance) => string | Undecided | undefined;

export const faultUnless = (holds: boolean | Undecided, fault: string): ReturnType<Check> =>
  holds === true ? undefined : holds || fault;

export const oneOf =
  (values: readonly string[]): Check =>
  (value) =>
    values.includes(String(value)) ? undefined : `is not one of ${values.join(', ')}`;

export const matching =
  (pattern: RegExp, fault: string): Check =>
  (value) =>
    pattern.test(String(value)) ? undefined : fault;

export const without =
  (pattern: RegExp, what: string): Check =>
  (value) =>
    pattern.test(String(value)) ? `must not contain ${what}` : undefined;

export const anything: Check = () => undefined;

export const notEmpty = matching(/./, 'must not be empty');

export const oneWord = matching(/^\S+$/, 'must be one word, with no white space');

export const wholeNumber = matching(/^\d+$/, 'must be a whole number');

export const integer = matching(/^-?\d+$/, 'must be an integer');

export const absolutePath: Check = (value, resource) =>
  typeof value === 'string' && isAbsolutePath(value, resource.onWindows)
    ? undefined
    : 'must be fully qualified, and this is not an absolute path';

export const yesOrNo = matching(/^(true|false|yes|no)$/i, 'must be true or false');

export const knownProvider: Check = (value, resource) =>
  faultUnless(
    resource.wordsOf('provider').includes(String(value)) ||
      resource.catalog.hasModuleProvider(resource.typeName, String(value)),
    'is no provider that Puppet or a module on the path has',
  );
