/** Between Catwalk's positions, which count from 1 in UTF-16 units, and the client's, which count from 0 in its own. */
import type * as Lsp from 'vscode-languageserver/node';
import type { Place, Position } from '../../../src-shared/diagnostic';
import type { Range } from '../../../src-shared/editor';

const LENGTHS = {
  'utf-8': (text: string) => Buffer.byteLength(text),
  'utf-16': (text: string) => text.length,
  'utf-32': (text: string) => [...text].length,
};

export type Encoding = keyof typeof LENGTHS;

export const isEncoding = (name: string): name is Encoding => Object.hasOwn(LENGTHS, name);

const BYTE_ORDER_MARK = '\ufeff';

/** One text of a file. A position beyond the end of a line, or of the text, gives that end. */
export class Lines {
  private readonly lines: string[];
  private readonly lengthOf: (text: string) => number;
  /** Catwalk does not count a byte order mark, and few clients send one. */
  private readonly markLength: number;

  constructor(text: string, encoding: Encoding) {
    const hasMark = text.startsWith(BYTE_ORDER_MARK);
    this.lines = text.slice(hasMark ? 1 : 0).split(/\r?\n/);
    this.lengthOf = LENGTHS[encoding];
    this.markLength = hasMark ? this.lengthOf(BYTE_ORDER_MARK) : 0;
  }

  /** With one kind of line end. */
  get text(): string {
    return this.lines.join('\n');
  }

  fromClient({ line, character }: Lsp.Position): Position {
    let [column, passed] = [1, line === 0 ? this.markLength : 0];
    for (const letter of this.lines[line] ?? '') {
      if (passed >= character) break;
      passed += this.lengthOf(letter);
      column += letter.length;
    }
    return { line: line + 1, column };
  }

  position({ line, column }: Position): Lsp.Position {
    if (line > this.lines.length) return this.endOf(this.lines.length);
    const before = this.lines[line - 1]?.slice(0, column - 1) ?? '';
    return { line: line - 1, character: this.lengthOf(before) + (line === 1 ? this.markLength : 0) };
  }

  endOf(line: number): Lsp.Position {
    return this.position({ line, column: Infinity });
  }

  range({ start, end }: Range): Lsp.Range {
    return { start: this.position(start), end: this.position(end) };
  }

  /** Underlining all of a long declaration would hide it. */
  firstLineOf({ line = 1, column, endLine, endColumn }: Place): Lsp.Range {
    const indentation = Math.max(this.lines[line - 1]?.search(/\S/) ?? 0, 0);
    return this.range({
      start: { line, column: column ?? indentation + 1 },
      end: { line, column: (endLine === line && endColumn) || Infinity },
    });
  }
}
