/**
 * What to look for in text that has no origins of its own, such as a message or a line of source.
 * A secret that could be an ordinary word is looked for only if the catalog does not also have it in the open.
 */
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
  /** Secret in prose. A parameter's value has origins, which know better. */
  readonly likely: Needle[];
}

type Placed = readonly [Value, readonly string[]];

/** Each text that a compile put somewhere, with the secrets in it. */
function placedTexts(secrets: Secrets): Placed[] {
  const placed: Placed[] = [];
  const names = new Set<string>();
  for (const resource of secrets.compilation.resources) {
    placed.push([resource.title, secrets.inTitle(resource)]);
    resource.parameters.forEach((assignment, name) => {
      names.add(name);
      placed.push([assignment.value, secrets.at(assignment)]);
    });
  }
  return placed.concat([...names].map((name) => [name, NONE]));
}

function openTexts(secrets: Secrets, placed: readonly Placed[]): Set<string> {
  const { node, settings, readSet } = secrets.compilation;
  const open = new Set([node.name, settings.environment, ...readSet.files.keys()]);
  for (const [value, held] of placed) {
    for (const text of textsIn(value))
      open.add(held.length > 0 ? replaceStretches(text, occurrences(text, held), () => '\n') : text);
  }
  return open;
}

/** Whole arguments and values with one of `elusive` in them: `fail("bad PIN ${pin}")` is known by its other words. */
function surroundings(secrets: Secrets, placed: readonly Placed[], elusive: ReadonlySet<string>): Needle[] {
  const calls = secrets.compilation.history.operations.map(
    ({ args, given }) => [args, secrets.inValue(args, given)] as const,
  );
  const needles = new Map<string, Needle>();
  for (const [value, held] of placed.concat(calls)) {
    if (!held.some((secret) => elusive.has(secret))) continue;
    for (const text of textsIn(value).flatMap((each) => spellingsOf(each.trim()))) {
      const secret = joinStretches(occurrences(text, held));
      if (secret.length > 0 && !elusive.has(text)) needles.set(text, { text, secret, isWord: true });
    }
  }
  return [...needles.values()];
}

export function needlesOf(secrets: Secrets): Needles {
  const { texts, declared } = secrets;
  const isCertain = (text: string): boolean =>
    declared.has(text) ? isKnownBySight(text) : isUnmistakable(text) && !/\s/.test(text);
  const certain = texts
    .filter(isCertain)
    .flatMap(spellingsOf)
    .map((text) => ({ text }));
  const doubtful = texts.filter((text) => !isCertain(text));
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

  const placed = placedTexts(secrets);
  const unseen = new Set<Needle>(words);
  const finder = new Finder(words);
  for (const text of words.length > 0 ? openTexts(secrets, placed) : [])
    for (const { needle } of finder.find(text)) unseen.delete(needle);

  const sought = new Set([...unseen].map(({ text }) => text));
  const elusive = new Set(doubtful.filter((text) => !sought.has(text)));
  const quoted = [...elusive].flatMap((text) =>
    ["'", '"'].map((mark) => ({ text: mark + text + mark, secret: [{ start: 1, end: text.length + 1 }] })),
  );
  return {
    certain,
    likely: [...unseen, ...quoted, ...(elusive.size > 0 ? surroundings(secrets, placed, elusive) : [])],
  };
}
