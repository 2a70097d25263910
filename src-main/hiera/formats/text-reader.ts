import type { SourceFile } from '../../language';
import { syntaxError } from './document';

/** A place in a file, for the parsers that are written by hand. */
export abstract class TextReader {
  protected at = 0;

  constructor(protected readonly source: SourceFile) {}

  /** Moves past what a sticky pattern matches here, and gives that. */
  protected take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.source.text)?.[0] ?? '';
    this.at += text.length;
    return text;
  }

  protected expected(what: string): Error {
    return syntaxError(this.source, this.at, `expected ${what}`);
  }
}
