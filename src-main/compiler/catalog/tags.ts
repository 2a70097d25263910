import { PuppetError } from '../../values/error';
import { rubyToS } from '../../values/text';
import type { Value } from '../../values/value';
import { flatten } from './references';

const VALID_TAG = /^[\p{Alphabetic}\p{Nd}_][\p{Alphabetic}\p{Nd}_:.-]*\n?$/u;

/** `a::b` also tags with `a` and `b`. */
function add(tags: Set<string>, tag: string): void {
  tags.add(tag);
  if (!tag.includes('::')) return;
  for (const segment of tag.replace(/(::)+$/, '').split('::')) tags.add(segment);
}

/** For titles, which become tags only where they can. */
export function addTagIfValid(tags: Set<string>, text: string): void {
  if (VALID_TAG.test(text)) add(tags, text.toLowerCase());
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
    add(tags, tag);
  }
}

export function mergeTags(into: Set<string>, from: Iterable<string>): void {
  for (const tag of from) into.add(tag);
}
