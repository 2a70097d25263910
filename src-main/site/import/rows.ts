/** PuppetDB answers with one JSON array, which for a large site is longer than a string can be. */

/** Says what is wrong with the text, for a caller who knows where it came from. */
export class MalformedRows extends Error {}

const LONGEST_ROW = 256 * 2 ** 20;

/** Finds where each object of an array ends. Whoever parses an object checks what is inside it. */
class Splitter {
  private place: 'before' | 'between' | 'row' | 'after' = 'before';
  private row = '';
  private depth = 0;
  private isInString = false;
  private isEscaped = false;

  *feed(text: string): Generator<string> {
    for (let at = 0; at < text.length;) {
      if (this.place !== 'row') {
        if (!this.startsRow(text.charAt(at))) at++;
        continue;
      }
      const end = this.endOfRow(text, at);
      this.row += text.slice(at, end);
      if (this.row.length > LONGEST_ROW) throw new MalformedRows('has a row of more than 256 MB');
      if (end === undefined) return;
      yield this.row;
      [at, this.row, this.place] = [end, '', 'between'];
    }
  }

  finish(): void {
    if (this.place !== 'after')
      throw new MalformedRows(this.place === 'before' ? 'is empty' : 'is cut short');
  }

  private startsRow(character: string): boolean {
    const { place } = this;
    if (character.trim() === '' || (place === 'between' && character === ',')) return false;
    if (place === 'before' && character === '[') this.place = 'between';
    else if (place === 'between' && character === ']') this.place = 'after';
    else if (place === 'between' && character === '{') this.place = 'row';
    else throw new MalformedRows('is not a JSON list of rows');
    return this.place === 'row';
  }

  private endOfRow(text: string, start: number): number | undefined {
    for (let at = start; at < text.length; at++) {
      const character = text[at];
      if (this.isEscaped) this.isEscaped = false;
      else if (character === '"') this.isInString = !this.isInString;
      else if (this.isInString) this.isEscaped = character === '\\';
      else if (character === '{') this.depth++;
      else if (character === '}' && --this.depth === 0) return at + 1;
    }
    return undefined;
  }
}

/** The text of each row, as it arrives. Throws `MalformedRows`. */
export async function* rowsIn(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  const splitter = new Splitter();
  for await (const chunk of chunks) yield* splitter.feed(chunk);
  splitter.finish();
}

/** Numbers may come out rounded, so keep the text for whatever is stored. */
export function fieldsOf(row: string): Record<string, unknown> {
  try {
    return JSON.parse(row) as Record<string, unknown>;
  } catch {
    // The parser's own message would quote the text, which may be a secret.
    throw new MalformedRows('is not valid JSON');
  }
}
