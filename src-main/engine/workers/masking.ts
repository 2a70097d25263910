import { CANCELLED } from '../../../src-shared/failure';
import { Mask } from '../../analysis/secrets';
import type { Compilation } from '../../compiler/model';
import type { Snapshot } from '../snapshot';

/** The one place where secrets are taken out: whatever a task gives is masked by those of every compile that it used. */
export class Masking {
  private readonly used = new Set<Compilation>();

  /** Says that the task's result may tell of this compile. */
  addSecretsOf(compilation: Compilation, { showSensitive }: Pick<Snapshot, 'showSensitive'>): void {
    if (!showSensitive) this.used.add(compilation);
  }

  /** Masks now what the task goes on to pack, and so frees its result from being masked again. */
  apply<Data>(data: Data): Data {
    const isEmpty = Array.isArray(data) && data.length === 0;
    const mask = this.used.size === 0 || isEmpty ? undefined : Mask.of([...this.used]);
    this.used.clear();
    return mask ? mask.data(data) : data;
  }

  /** Masks what `task` gives or throws. */
  async around(task: () => unknown): Promise<unknown> {
    try {
      return this.apply(await task());
    } catch (error) {
      if (error instanceof Error && error.message !== CANCELLED.message)
        Object.assign(error, this.apply({ message: error.message, stack: error.stack }));
      throw error;
    }
  }
}
