import type { SourceFile } from '../../language';
import { PuppetHash, type Value } from '../../values';
import { KeyPlaces, MAX_NESTING, syntaxError, type Document } from './document';
import { TextReader } from './text-reader';

/** Ruby's parser takes comments for white space. */
const BLANK = /(?:[ \t\r\n]+|\/\/.*|\/\*[^]*?\*\/)*/y;
const STRING = /"[^"\\]*(?:\\[^][^"\\]*)*"/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const WORD = /true|false|null/y;

/** JSON as Ruby reads it: exact integers, keys in their order, and the place of each. */
export function parseJson(source: SourceFile): Document {
  return new JsonReader(source).read();
}

/** Ruby drops the backslash of an escape that JSON does not have. Undefined if the string is malformed. */
export function unquote(quoted: string): string | undefined {
  try {
    return JSON.parse(quoted.replace(/\\([^])/g, (all, char) => (/["\\/bfnrtu]/.test(char) ? all : char)));
  } catch {
    return undefined;
  }
}

class JsonReader extends TextReader {
  private readonly places = new KeyPlaces();

  read(): Document {
    const value = this.value(0);
    this.take(BLANK);
    if (this.at < this.source.text.length) throw this.expected('the end of the file');
    return this.places.document(value);
  }

  private value(depth: number): Value {
    if (depth > MAX_NESTING) throw syntaxError(this.source, this.at, 'the data is nested too deeply');
    if (this.skip('{')) return this.object(depth);
    if (this.skip('[')) return this.array(depth);
    if (this.source.text[this.at] === '"') return this.string();
    const number = this.take(NUMBER);
    if (number) return /[.eE]/.test(number) ? Number(number) : BigInt(number);
    const word = this.take(WORD);
    if (!word) throw this.expected('a value');
    return word === 'null' ? null : word === 'true';
  }

  private object(depth: number): PuppetHash {
    const hash = new PuppetHash();
    if (this.skip('}')) return hash;
    do {
      this.take(BLANK);
      const start = this.at;
      const key = this.string();
      const later = { source: this.source, start, end: this.at };
      const earlier = this.places.get(hash, key);
      if (earlier) this.places.repeated({ key, earlier, later });
      if (!this.skip(':')) throw this.expected("':'");
      this.places.set(hash.set(key, this.value(depth + 1)), key, later);
    } while (this.skip(','));
    if (!this.skip('}')) throw this.expected("',' or '}'");
    return hash;
  }

  private array(depth: number): Value[] {
    const items: Value[] = [];
    if (this.skip(']')) return items;
    do items.push(this.value(depth + 1));
    while (this.skip(','));
    if (!this.skip(']')) throw this.expected("',' or ']'");
    return items;
  }

  private string(): string {
    const start = this.at;
    const text = unquote(this.take(STRING));
    if (text !== undefined) return text;
    this.at = start;
    throw this.expected('a string in double quotes, on one line');
  }

  private skip(char: string): boolean {
    this.take(BLANK);
    const found = this.source.text[this.at] === char;
    if (found) this.at++;
    return found;
  }
}
