import { expect, vi } from 'vitest';
import { Replay } from '../../../src-main/compiler/evaluation/reuse/replay';
import { type Codebase, compileFiles, type Options } from '../../support/compile';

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
