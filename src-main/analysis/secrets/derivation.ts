/**
 * Which parts of a result are secret, when a function that may have done anything was given a secret.
 * Nothing is assumed about the function: a word stays readable only if it also came in, outside any secret.
 */
import { REDACTED } from '../../../src-shared/json';
import { occurrences, replaceStretches, trimmed } from './texts';

const WORD = /[\p{L}\p{N}]+/gu;
/** A shorter secret is found by chance inside its own digest, and taking it out would break that up. */
const SHORTEST_TAKEN_OUT = 6;
/** What escaping and base64 put beside a secret's letters. */
const ENCODING_MARKS = '\\=+/%';

export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

const withoutVerbatim = (text: string, secrets: readonly string[]): string =>
  replaceStretches(
    text,
    occurrences(
      text,
      secrets.filter(({ length }) => length >= SHORTEST_TAKEN_OUT),
    ),
    () => '\n',
  );

export const plainWordsOf = (texts: readonly string[], secrets: readonly string[]): Set<string> =>
  new Set(texts.flatMap((text) => wordsOf(withoutVerbatim(text, secrets))));

/** What writers of JSON and YAML add, and what a value that is still wrapped reads as. */
const ALWAYS_PLAIN = new Set([...wordsOf(REDACTED), 'true', 'false', 'null', 'nil', 'undef']);

/** The words of Ruby's own errors, and of what is put around them. */
const RUBY_WORDING = new Set(
  wordsOf(`undefined local variable or method for nil an instance of uninitialized constant private called main
    no implicit conversion into from to wrong number arguments argument given expected invalid value key not found
    can t be coerced modify frozen divided by comparison with failed bad unexpected token at line column in Did you mean
    String Integer Float Array Hash Symbol Object NilClass TrueClass FalseClass`),
);

export class Derivation {
  private readonly secretWords: Set<string>;
  private readonly marks: Set<string>;

  constructor(
    private readonly secrets: readonly string[],
    private readonly plainWords: readonly ReadonlySet<string>[],
  ) {
    const all = secrets.join(' ');
    this.secretWords = new Set(wordsOf(all.toLowerCase()));
    this.marks = new Set(all.replace(/[\s\p{L}\p{N}]/gu, ''));
  }

  /** In each line, from the first word that is not known to be plain to the last. */
  inResult(text: string): string[] {
    const rest = withoutVerbatim(text, this.secrets);
    const words = wordsOf(rest);
    // With no words to go by, as in a secret's punctuation alone, nothing can be told apart.
    if (rest === text && (this.secretWords.size === 0 || words.length === 0)) return trimmed([text]);
    return rest.split('\n').flatMap((line) => {
      const unknown = [...line.matchAll(WORD)].filter(([word]) => !this.isPlain(word));
      const [first, last] = [unknown[0], unknown.at(-1)];
      if (!first || !last) return [];
      let [start, end] = [first.index, last.index + last[0].length];
      while (this.isMark(line.charAt(start - 1)) && line[start - 1] !== '=') start--;
      while (this.isMark(line.charAt(end))) end++;
      return [line.slice(start, end)];
    });
  }

  /** An error's own wording is in no input, so here ordinary words pass too, unless the secret has them. */
  inMessage(message: string): string[] {
    const all = this.secrets.join(' ').toLowerCase();
    const isWording = (word: string): boolean =>
      /^(?:[a-z]{1,14}|(?:[A-Z][a-z]{1,14})+|[A-Z]{1,4}|\d{1,3})$/.test(word) &&
      (word.length < 4 || !all.includes(word.toLowerCase()));
    return this.unknownRuns(message, isWording);
  }

  /** Ruby can make an ordinary word of a secret, and a module's own wording is in its source, which is an input. */
  inException(message: string): string[] {
    return this.unknownRuns(
      message,
      (word) =>
        !this.secretWords.has(word.toLowerCase()) && (RUBY_WORDING.has(word) || /^[A-Z]\w+Error$/.test(word)),
    );
  }

  private unknownRuns(message: string, isWording: (word: string) => boolean): string[] {
    return withoutVerbatim(message, this.secrets)
      .split(/[\s'"`]+/)
      .filter((run) => wordsOf(run).some((word) => !this.isPlain(word) && !isWording(word)));
  }

  private isMark(character: string): boolean {
    return character !== '' && (this.marks.has(character) || ENCODING_MARKS.includes(character));
  }

  private isPlain(word: string): boolean {
    if (this.secretWords.has(word.toLowerCase())) return false;
    return ALWAYS_PLAIN.has(word) || this.plainWords.some((words) => words.has(word));
  }
}
