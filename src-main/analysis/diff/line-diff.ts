import { diffArrays } from 'diff';
import { MOST_CHANGED_LINES } from '../../../src-shared/diff/details';
import type { Sides } from './side';

/** `count` lines from `start`. With none, the edit lies just before the line `start`. */
export interface Lines {
  start: number;
  count: number;
}

/** The indexes of the lines that the other side has too. */
function shared(own: readonly string[], other: readonly string[]): number[] {
  const known = new Set(other);
  return own.flatMap((line, index) => (known.has(line) ? index : []));
}

/**
 * The runs of lines that differ. The search is quadratic in their number, so it is spared the lines that only
 * one side has, which are most of any large edit. If it still gives up, all is one run.
 */
export function editedRuns({ from, to }: Sides<readonly string[]>): Sides<Lines>[] {
  const [before, after] = [shared(from, to), shared(to, from)];
  const parts = diffArrays(before, after, {
    comparator: (left, right) => from[left] === to[right],
    maxEditLength: MOST_CHANGED_LINES,
  });
  const runs: Sides<Lines>[] = [];
  const next = { from: 0, to: 0 };
  const keep = (left = from.length, right = to.length): void => {
    if (left > next.from || right > next.to)
      runs.push({
        from: { start: next.from + 1, count: left - next.from },
        to: { start: next.to + 1, count: right - next.to },
      });
    [next.from, next.to] = [left + 1, right + 1];
  };
  let [left, right] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    if (added) right += count;
    else if (removed) left += count;
    else for (let kept = 0; kept < count; kept++) keep(before[left++], after[right++]);
  }
  keep();
  return runs;
}
