import { useEffect } from 'react';

const BETWEEN_STEPS_MS = 200;

/** What Explore needs, cheapest first. None of it has any effect on the window until it is shown. */
const STEPS: readonly (() => Promise<unknown>)[] = [
  () => import('../graph/graph-panel'),
  async () => (await import('../graph/use-layout')).prepareLayoutWorkers(),
  () => import('../editor/monaco/setup'),
];

/** Loads the large parts while the user chooses a folder, so that they do not compete with its first compile. */
export function usePreloading(): void {
  useEffect(() => {
    let isWanted = true;
    const preload = async (): Promise<void> => {
      for (const step of STEPS) {
        await new Promise((resolve) => setTimeout(resolve, BETWEEN_STEPS_MS));
        if (isWanted) await step();
      }
    };
    // Whoever needs a part that failed to load will meet the failure again, and show it.
    preload().catch(() => {});
    return () => void (isWanted = false);
  }, []);
}
