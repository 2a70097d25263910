import { expect } from 'vitest';
import { puppetLiteral } from '../../src-main/values/text';
import { compileFiles, errorsIn, evaluate, type Options } from '../support/compile';

/** `expected` is the value as it would be written in Puppet. */
export const gives = (expression: string, expected: string, options?: Options, prelude?: string) =>
  expect(puppetLiteral(evaluate(expression, options, prelude) ?? null)).toBe(expected);

export const firstError = (code: string, options?: Options) => errorsIn(compileFiles(code, options))[0];

export const rejects = (expression: string, code: string, options?: Options) =>
  expect(firstError(`$result = ${expression}`, options)?.code).toBe(code);
