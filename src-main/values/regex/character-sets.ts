/** Takes a code point. */
export type CharacterSet = (code: number) => boolean;

export const NEWLINE = 10;

/** `contents` is the inside of a JavaScript character class. It is compiled on first use. */
function listed(contents: string): CharacterSet {
  let pattern: RegExp | undefined;
  return (code) => (pattern ??= new RegExp(`[${contents}]`, 'u')).test(String.fromCodePoint(code));
}

export const complement =
  (set: CharacterSet): CharacterSet =>
  (code) =>
    !set(code);

export const union =
  (sets: readonly CharacterSet[]): CharacterSet =>
  (code) =>
    sets.some((set) => set(code));

export const range =
  (first: number, last: number): CharacterSet =>
  (code) =>
    first <= code && code <= last;

export const ignoringCase =
  (set: CharacterSet): CharacterSet =>
  (code) => {
    const character = String.fromCodePoint(code);
    const variants = [character, character.toLowerCase(), character.toUpperCase()];
    return variants.some(
      (variant) => variant.length === character.length && set(variant.codePointAt(0) ?? code),
    );
  };

/** Works out each ASCII answer only once. */
export function remembered(set: CharacterSet): CharacterSet {
  const answers: (boolean | undefined)[] = new Array(128);
  return (code) => (code < 128 ? (answers[code] ??= set(code)) : set(code));
}

/** In Ruby these are ASCII only, while `\b` and the POSIX classes know Unicode. */
export const SHORTHANDS: Readonly<Record<string, CharacterSet>> = {
  d: range(48, 57),
  w: listed('a-zA-Z0-9_'),
  s: listed(' \\t-\\r'),
  h: listed('0-9a-fA-F'),
};

export const WORD = remembered(listed('\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}'));

const INVISIBLE = '\\p{Cc}\\p{Cn}\\p{Cs}';

export const POSIX_CLASSES: ReadonlyMap<string, CharacterSet> = new Map(
  Object.entries({
    alnum: listed('\\p{Alphabetic}\\p{Nd}'),
    alpha: listed('\\p{Alphabetic}'),
    ascii: range(0, 127),
    blank: listed('\\p{Zs}\\t'),
    cntrl: listed('\\p{Cc}'),
    digit: listed('\\p{Nd}'),
    graph: listed(`^\\p{White_Space}${INVISIBLE}`),
    lower: listed('\\p{Lowercase}'),
    print: listed(`^${INVISIBLE}`),
    punct: listed('\\p{P}$+<=>^`|~'),
    space: listed('\\p{White_Space}'),
    upper: listed('\\p{Uppercase}'),
    word: WORD,
    xdigit: listed('0-9a-fA-F'),
  }),
);

/** The set behind `\p{name}`, whose name Ruby takes in any case. */
export function unicodeProperty(name: string): CharacterSet | undefined {
  const posix = name.toLowerCase() === 'punct' ? listed('\\p{P}') : POSIX_CLASSES.get(name.toLowerCase());
  if (posix || !/^[\w -]+$/.test(name)) return posix;
  const words = name.toLowerCase().split(/[ _-]/);
  const titled = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('_');
  for (const spelling of [name, titled, `Script=${titled}`]) {
    try {
      const set = listed(`\\p{${spelling}}`);
      set(0);
      return set;
    } catch {
      // JavaScript does not know the property under this spelling.
    }
  }
  return undefined;
}
