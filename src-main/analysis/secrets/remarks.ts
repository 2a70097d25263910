/** What a type's own checks say about a resource. They read its secrets unwrapped, and leave no origins. */
import { Finder, type Found, isBoundary, type Needle } from './finder';
import { occurrences, spellingsOf, type Stretch } from './texts';

const QUOTED = /(?<=(['"])).+?(?=\1)/g;

export class Remarks {
  private readonly needles = new Map<string, Needle>();
  private finder: Finder | undefined;

  /** Each of `secrets` counts as a word of `text`, however short or ordinary. So does a quoted part of `refused`. */
  add(text: string, secrets: readonly string[], refused: readonly string[]): void {
    const words = occurrences(text, secrets.flatMap(spellingsOf)).filter(
      ({ start, end }) => isBoundary(text, start) && isBoundary(text, end),
    );
    const parts = [...text.matchAll(QUOTED)]
      .filter(([quoted]) => refused.some((secret) => secret.includes(quoted)))
      .map(({ 0: quoted, index }): Stretch => ({ start: index, end: index + quoted.length }));
    if (words.length + parts.length === 0) return;
    this.needles.set(text, { text, secret: [...words, ...parts] });
    this.finder = undefined;
  }

  find(text: string): readonly Found[] {
    return this.needles.size > 0 ? (this.finder ??= new Finder(this.needles.values())).find(text) : [];
  }
}
