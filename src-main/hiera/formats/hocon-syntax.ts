import type { SourceFile, Span } from '../../language';
import type { Value } from '../../values';
import { MAX_NESTING, syntaxError } from './document';
import { unquote } from './json';
import { TextReader } from './text-reader';

/** A value is one or more pieces written side by side, which are joined once substitutions are known. */
export type Piece =
  | { kind: 'scalar'; value: Value; text: string }
  | { kind: 'space'; text: string }
  | { kind: 'list'; items: Piece[][] }
  | { kind: 'object'; fields: Field[] }
  | { kind: 'substitution'; path: string[]; optional: boolean; offset: number };

export interface Field {
  readonly path: string[];
  readonly span: Span;
  readonly appends: boolean;
  readonly value: Piece[];
}

const SPACE = /[^\S\n]+/y;
const BLANK = /(?:\s+|(?:#|\/\/).*)*/y;
const COMMENT = /(?:#|\/\/).*/y;
const UNQUOTED = /(?:[^\s$"{}[\]:=,+#`^?!@*&\\/]|\/(?!\/))+/y;
const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
const MULTILINE = /"""[^]*?"""+/y;
const WORDS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

export const readHoconFields = (source: SourceFile): Field[] => new HoconReader(source).root();

function unquotedValue(text: string): Value {
  if (/^-?\d+$/.test(text)) return BigInt(text);
  const number = /^-?\d+(\.\d+)?([eE]-?\d+)?$/.test(text) ? Number(text) : undefined;
  if (number !== undefined) return Number.isSafeInteger(number) ? BigInt(number) : number;
  const word = WORDS.get(text);
  return word === undefined ? text : word;
}

class HoconReader extends TextReader {
  private depth = 0;

  root(): Field[] {
    this.take(BLANK);
    const fields = this.separated(this.skip('{') ? '}' : '', () => this.field());
    this.take(BLANK);
    if (this.next() !== '') throw this.expected('the end of the file');
    return fields;
  }

  /** Up to and including `closer`, which is empty for the end of the file. */
  private separated<T>(closer: string, read: () => T): T[] {
    if (++this.depth > MAX_NESTING) throw syntaxError(this.source, this.at, 'the data is nested too deeply');
    const items: T[] = [];
    for (this.take(BLANK); this.next() !== closer; this.take(BLANK)) {
      items.push(read());
      const onNewLine = this.take(BLANK).includes('\n');
      if (!this.skip(',') && !onNewLine && this.next() !== closer)
        throw this.expected('a comma or a new line');
    }
    this.skip(closer);
    this.depth--;
    return items;
  }

  private field(): Field {
    const start = this.at;
    if (this.take(/include\s+(?="|\w+\()/y)) {
      throw syntaxError(this.source, start, 'Catwalk does not follow HOCON includes');
    }
    const path = this.path();
    const written = this.source.text.slice(start, this.at).trimEnd();
    const span = { source: this.source, start, end: start + written.length };
    this.take(BLANK);
    const appends = this.skip('+=');
    if (!appends && !this.skip(':') && !this.skip('=') && this.next() !== '{')
      throw this.expected("':' or '='");
    this.take(BLANK);
    return { path, span, appends, value: this.pieces() };
  }

  private path(): string[] {
    const path: string[] = [];
    let name: string | undefined;
    for (let space = ''; ; space = this.take(SPACE)) {
      const quoted = this.quoted();
      const parts = quoted === undefined ? this.take(UNQUOTED).split('.') : [quoted];
      if (quoted === undefined && parts.join('.') === '') break;
      name = (name ?? '') + space + parts.shift();
      for (const part of parts) {
        path.push(name);
        name = part;
      }
    }
    if (name === undefined) throw this.expected('a key');
    return [...path, name];
  }

  private pieces(): Piece[] {
    const pieces: Piece[] = [];
    for (let piece = this.piece(); piece; piece = this.piece()) pieces.push(piece);
    this.take(COMMENT);
    if (pieces.at(-1)?.kind === 'space') pieces.pop();
    if (pieces.length === 0) throw this.expected('a value');
    return pieces;
  }

  private piece(): Piece | undefined {
    const offset = this.at;
    if (this.take(SPACE)) return { kind: 'space', text: this.source.text.slice(offset, this.at) };
    if (this.skip('{')) return { kind: 'object', fields: this.separated('}', () => this.field()) };
    if (this.skip('[')) return { kind: 'list', items: this.separated(']', () => this.pieces()) };
    if (this.skip('${')) {
      const piece = { kind: 'substitution', optional: this.skip('?'), path: this.path(), offset } as const;
      if (!this.skip('}')) throw this.expected("'}'");
      return piece;
    }
    const quoted = this.quoted();
    if (quoted !== undefined) return { kind: 'scalar', value: quoted, text: quoted };
    const text = this.take(UNQUOTED);
    return text ? { kind: 'scalar', value: unquotedValue(text), text } : undefined;
  }

  private quoted(): string | undefined {
    if (this.next() !== '"') return undefined;
    const multiline = this.take(MULTILINE);
    const text = multiline ? multiline.slice(3, -3) : unquote(this.take(QUOTED));
    if (text === undefined) throw this.expected('a complete string');
    return text;
  }

  private next(): string {
    return this.source.text.charAt(this.at);
  }

  private skip(text: string): boolean {
    const found = this.source.text.startsWith(text, this.at);
    if (found) this.at += text.length;
    return found;
  }
}
