const WORD_BREAK = /[^a-z0-9]/;

/** Higher is better; undefined when the word's letters are not all in the text, in order. */
function scoreWord(word: string, text: string): number | undefined {
  const nameStart = text.lastIndexOf('/') + 1;
  const inName = text.indexOf(word, nameStart);
  const whole = inName >= 0 ? inName : text.indexOf(word);
  if (whole >= 0) {
    const startsWord = whole === 0 || WORD_BREAK.test(text.charAt(whole - 1));
    return 1000 + (startsWord ? 200 : 0) + (inName >= 0 ? 100 : 0);
  }
  let score = 500;
  let from = 0;
  for (const letter of word) {
    const found = text.indexOf(letter, from);
    if (found < 0) return undefined;
    if (found > from) score -= WORD_BREAK.test(text.charAt(found - 1)) ? 10 : 40;
    from = found + letter.length;
  }
  return score;
}

/** The items that match every word of the query, best first; shorter texts win ties. */
export function fuzzyFilter<Item>(
  items: readonly Item[],
  query: string,
  textOf: (item: Item) => string,
): readonly Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  return items
    .flatMap((item) => {
      const text = textOf(item).toLowerCase();
      let score = -text.length;
      for (const word of words) {
        const part = scoreWord(word, text);
        if (part === undefined) return [];
        score += part;
      }
      return [{ item, score }];
    })
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
