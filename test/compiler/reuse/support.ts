import { expect, vi } from 'vitest';
import { toCatalog } from '../../../src-main/compiler';
import { Replay } from '../../../src-main/compiler/evaluation/reuse/replay';
import type { Compilation } from '../../../src-main/compiler/model';
import { type Codebase, compileFiles, errorsIn, type Options } from '../../support/compile';

/** Compiles, and counts what became of the passages that were tried. */
export function watched(codebase: Codebase, options?: Options) {
  const spy = vi.spyOn(Replay.prototype, 'run');
  try {
    const compilation = compileFiles(codebase, options);
    const count = (kind: string) => spy.mock.results.filter(({ value }) => value.kind === kind).length;
    return { compilation, reused: count('reused'), misled: count('misled') };
  } finally {
    spy.mockRestore();
  }
}

/** Records all that it can, and holds whatever it reuses against a compile with no shortcut. */
export function compared(codebase: Codebase, options?: Options) {
  const result = watched(codebase, { ...options, shortcuts: 'compare' });
  const faults = result.compilation.problems.filter(({ code }) => code === 'internal');
  expect(faults.map(({ message }) => message)).toEqual([]);
  return result;
}

export interface Version extends Options {
  site?: string;
  /** Below `modules/m/`. */
  files?: Record<string, string>;
}

export function codebase(body: string, { site = 'include m', files = {} }: Version = {}) {
  const inModule = Object.entries({ 'manifests/init.pp': `class m ($p = 'p') { ${body} }`, ...files });
  return {
    'manifests/site.pp': site,
    ...Object.fromEntries(inModule.map(([path, text]) => [`modules/m/${path}`, text])),
  };
}

/** The message of `Notify[n]`, or else the first error's code. */
function outcomeOf(compilation: Compilation) {
  const [error] = errorsIn(compilation);
  const resource = toCatalog(compilation).resources.find(
    ({ type, title }) => type === 'Notify' && title === 'n',
  );
  return error ? error.code : resource?.parameters?.message;
}

/** Goes from each version to the next and back, so that each meets what the others have left. */
export function outcomesOf(body: string, versions: Version[]) {
  const compile = ({ site, files, ...options }: Version) =>
    compared(codebase(body, { site, files }), options);
  const results = [...versions, ...versions].map(compile);
  const outcomes = results.map(({ compilation }) => outcomeOf(compilation));
  expect(outcomes.slice(versions.length)).toEqual(outcomes.slice(0, versions.length));
  expect(results[0]?.reused).toBeGreaterThan(0);
  return outcomes.slice(0, versions.length);
}

export const saying = (value: string) => `notify { n: message => ${value} }`;
export const sites = (...texts: string[]) => texts.map((site) => ({ site }));
export const eachWith = (path: string, ...texts: string[]) =>
  texts.map((text) => ({ files: { [path]: text } }));
