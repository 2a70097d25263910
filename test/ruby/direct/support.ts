import { expect, vi } from 'vitest';
import { Session } from '../../../src-main/ruby/sandbox';
import { type Codebase, compileFiles, type Options } from '../../support/compile';

/** Compiles with the direct tier, and lists the requests that CRuby got all the same. */
export function compileWatched(codebase: Codebase, options?: Options) {
  const spy = vi.spyOn(Session.prototype, 'request');
  try {
    const compilation = compileFiles(codebase, { ...options, directRuby: 'on' });
    return { compilation, requests: spy.mock.calls.map(([[name]]) => name) };
  } finally {
    spy.mockRestore();
  }
}

/** The same, once it has held that CRuby alone gives the same results, origins, problems and read set. */
export function compileCompared(codebase: Codebase, options?: Options) {
  const { problems } = compileFiles(codebase, { ...options, directRuby: 'compare' });
  expect(problems.filter(({ code }) => code === 'internal').map(({ message }) => message)).toEqual([]);
  return compileWatched(codebase, options);
}
