import type { PinEdit } from '../../src-shared/modules';
import { call } from '../api';
import { chooseComparison, showComparison, useComparison } from '../compare/comparison-store';
import { useWorkbench } from '../store';
import { toast } from '../ui';

const presentText = async (path: string): Promise<string> =>
  (await call('diff/file', { from: {}, to: {}, path })).from;

/**
 * Compares every node under other pins. The trial holds a whole Puppetfile, so it ends when the real one
 * changes: it would otherwise seem to undo that change.
 */
export async function startTrial({ path, after }: PinEdit): Promise<void> {
  const edits = { [path]: after };
  const madeFrom = await presentText(path);
  const isShown = (): boolean => {
    const { request } = useComparison.getState();
    return [request?.from.edits, request?.to.edits].includes(edits);
  };
  async function endIfOutdated(): Promise<void> {
    const text = await presentText(path).catch(() => undefined);
    if (text === madeFrom || !isShown()) return;
    chooseComparison(undefined);
    toast(`The trial has ended, since ${path} has changed.`);
  }
  showComparison({ from: {}, to: { edits } });
  const stop = useWorkbench.subscribe(({ inputsVersion }, before) => {
    if (!isShown()) stop();
    else if (inputsVersion !== before.inputsVersion) void endIfOutdated();
  });
}
