/** The one place where secrets are taken out: whatever a task gives is masked by those of every compile that it used. */
import { AsyncLocalStorage } from 'node:async_hooks';
import { Mask, maskOf } from '../../analysis/secrets/mask';
import type { Compilation } from '../../compiler/model';
import type { Snapshot } from '../snapshot';

const used = new AsyncLocalStorage<Set<Compilation>>();

/** Says that the running task's result may tell of this compile. */
export function maskSecretsOf(
  compilation: Compilation,
  { showSensitive }: Pick<Snapshot, 'showSensitive'>,
): void {
  if (!showSensitive) used.getStore()?.add(compilation);
}

/** Masks now what the running task goes on to pack, and so frees its result from being masked again. */
export function masked<Data>(data: Data): Data {
  const compilations = used.getStore();
  const [first, ...others] = compilations ?? [];
  if (!compilations || !first) return data;
  const mask = others.length > 0 ? new Mask(compilations) : maskOf(first);
  compilations.clear();
  return mask.data(data);
}

export function withSecretsMasked(task: () => unknown): Promise<unknown> {
  return used.run(new Set(), async () => {
    try {
      return masked(await task());
    } catch (error) {
      if (error instanceof Error) {
        const { message, stack } = masked({ message: error.message, stack: error.stack });
        Object.assign(error, { message, stack });
      }
      throw error;
    }
  });
}
