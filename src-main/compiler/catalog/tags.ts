import { PuppetError, rubyToS, type Value } from '../../values';
import { flatten } from './references';

const VALID_TAG = /^[\p{Alphabetic}\p{Nd}_][\p{Alphabetic}\p{Nd}_:.-]*\n?$/u;

/** For titles, which become tags only where they can. `a::b` also tags with `a` and `b`. */
export function addTagIfValid(tags: Set<string>, text: string): void {
  if (!VALID_TAG.test(text)) return;
  const tag = text.toLowerCase();
  tags.add(tag);
  if (tag.includes('::')) mergeTags(tags, tag.replace(/(::)+$/, '').split('::'));
}

export function addTags(tags: Set<string>, value: Value): void {
  for (const item of flatten([value])) {
    if (item === null) continue;
    const tag = rubyToS(item).toLowerCase();
    if (tags.has(tag)) continue;
    if (!VALID_TAG.test(tag)) {
      throw new PuppetError(
        'invalid-tag',
        `Invalid tag '${tag}': a tag holds only letters, digits and _ : . -`,
      );
    }
    addTagIfValid(tags, tag);
  }
}

export function mergeTags(into: Set<string>, from: Iterable<string>): void {
  for (const tag of from) into.add(tag);
}

/** Puppet 3 has no such tags. */
export const tagsBeyondAscii = (tags: Iterable<string>): string[] =>
  [...tags].filter((tag) => /\P{ASCII}/u.test(tag));
