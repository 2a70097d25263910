/** How text gets from one file into a name in another: through parameters, the variables of classes, and Hiera. */
import { append } from '../../../src-shared/collections';
import { hasGap } from './reference';

/** A place that values are put in, spelt like a Hiera key: `ntp::servers`. `ntp::*` is any parameter of `ntp`. */
export interface Slot {
  readonly slot: string;
}

/** Text as it is written, with gaps, or whatever a slot holds. */
export type Source = string | Slot;

export const slotOf = (...parts: string[]): Slot => ({
  slot: parts.join('::').replace(/^::/, '').toLowerCase(),
});

export class Supplies {
  private readonly sources = new Map<string, Source[]>();

  /** Text with no gap is left out, since it counts as a name where it is written. */
  add({ slot }: Slot, sources: readonly Source[]): void {
    for (const source of sources)
      if (typeof source !== 'string' || hasGap(source)) append(this.sources, slot, source);
  }

  /** Each text that is computed on its way into the slot. */
  computedIn({ slot }: Slot): string[] {
    const [slots, texts] = [new Set([slot]), new Set<string>()];
    for (const each of slots)
      for (const source of this.sources.get(each) ?? []) {
        if (typeof source === 'string') texts.add(source);
        else slots.add(source.slot);
      }
    return [...texts];
  }
}
