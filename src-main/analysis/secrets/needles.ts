/**
 * What to look for in text that has no origins of its own, such as a message or a line of source.
 * A secret that could be an ordinary word is looked for only if the catalog does not also have it in the open.
 */
import { once } from '../../../src-shared/once';
import type { Value } from '../../values';
import { Finder, type Needle } from './finder';
import type { Secrets } from './secrets';
import {
  isKnownBySight,
  isUnmistakable,
  joinStretches,
  looksRandom,
  NONE,
  occurrences,
  replaceStretches,
  spellingsOf,
  textsIn,
  trimmed,
} from './texts';

const SHORTEST_WORD = 4;
const SHORTEST_LINE = 8;

export interface Needles {
  /** Secret wherever they stand. */
  readonly certain: Needle[];
  /** Secret in prose. A parameter's value has origins, which know better. They take a pass over the catalog. */
  readonly likely: () => Needle[];
}

type Holder = readonly [value: Value, secrets: readonly string[]];

/** What a compile put somewhere: the texts that are in the open, and the values with secrets in them. */
function placedBy(secrets: Secrets, files: readonly string[]): { open: Set<string>; holders: Holder[] } {
  const { node, settings, resources } = secrets.compilation;
  const open = new Set([node.name, settings.environment, ...files]);
  const holders: Holder[] = [];
  function place(value: Value, held: readonly string[]): void {
    if (held.length > 0) holders.push([value, held]);
    for (const text of textsIn(value))
      open.add(held.length > 0 ? replaceStretches(text, occurrences(text, held), () => '\n') : text);
  }
  for (const resource of resources) {
    place(resource.title, secrets.inTitles().get(resource) ?? NONE);
    resource.parameters.forEach((assignment, name) => {
      open.add(name);
      if (assignment.value !== null) place(assignment.value, secrets.at(assignment));
    });
  }
  return { open, holders };
}

/** Whole arguments and values with one of `elusive` in them: `fail("bad PIN ${pin}")` is known by its other words. */
function surroundings(secrets: Secrets, holders: readonly Holder[], elusive: ReadonlySet<string>): Needle[] {
  const calls = secrets.compilation.history.operations.map(({ args, given }): Holder => [
    args,
    secrets.inValue(args, given),
  ]);
  const needles = new Map<string, Needle>();
  for (const [value, held] of holders.concat(calls)) {
    if (!held.some((secret) => elusive.has(secret))) continue;
    for (const text of textsIn(value).flatMap((each) => spellingsOf(each.trim()))) {
      const secret = joinStretches(occurrences(text, held));
      if (secret.length > 0 && !elusive.has(text)) needles.set(text, { text, secret, isWord: true });
    }
  }
  return [...needles.values()];
}

function likelyNeedles(secrets: Secrets, texts: string[], doubtful: string[], files: string[]): Needle[] {
  // A message may quote one line of a key, or one word of a command.
  const parts = texts
    .filter((text) => /\s/.test(text))
    .flatMap((text) => [
      ...text.split(/[\s'"]+/).filter(looksRandom),
      ...trimmed(text.split('\n')).filter(({ length }) => length >= SHORTEST_LINE),
    ]);
  const words = [...new Set([...doubtful.filter(({ length }) => length >= SHORTEST_WORD), ...parts])]
    .flatMap(spellingsOf)
    .map((text) => ({ text, isWord: true }));
  if (words.length + doubtful.length === 0) return [];

  const { open, holders } = placedBy(secrets, files);
  const unseen = new Set<Needle>(words);
  const finder = new Finder(words);
  for (const text of open) for (const { needle } of finder.find(text)) unseen.delete(needle);

  const sought = new Set([...unseen].map(({ text }) => text));
  const elusive = new Set(doubtful.filter((text) => !sought.has(text)));
  const quoted = [...elusive].flatMap((text) =>
    ["'", '"'].map((mark) => ({ text: mark + text + mark, secret: [{ start: 1, end: text.length + 1 }] })),
  );
  return [...unseen, ...quoted, ...(elusive.size > 0 ? surroundings(secrets, holders, elusive) : [])];
}

export function needlesOf(secrets: Secrets): Needles {
  const { texts, declared } = secrets;
  const isCertain = (text: string): boolean =>
    declared.has(text) ? isKnownBySight(text) : isUnmistakable(text) && !/\s/.test(text);
  const doubtful = texts.filter((text) => !isCertain(text));
  const files = [...secrets.compilation.readSet.files.keys()];
  return {
    certain: texts
      .filter(isCertain)
      .flatMap(spellingsOf)
      .map((text) => ({ text })),
    likely: once(() => likelyNeedles(secrets, texts, doubtful, files)),
  };
}
