import type { Grammar } from '../grammar';
import type { Problem, Repair } from '../problem';
import type { SourceFile, Span } from '../span';
import type { Token, TokenType } from './token';

/** The state that the parts of the lexer share. */
export class Scanner {
  readonly text: string;
  readonly tokens: Token[] = [];
  readonly comments: Span[] = [];
  readonly problems: Problem[] = [];

  position = 0;
  /** Where to stop: the end of the file, or of the heredoc being read. */
  limit: number;
  /** The indentation that the heredoc being read drops from each line. */
  margin = '';
  /** Where the next line break leads, when heredocs opened on this line have taken the lines below. */
  afterHeredocs: number | undefined;
  /** Whether only blanks lie between the start of the line and the position. */
  atLineStart = true;
  /** The template tag that is open. */
  tag: { readonly start: number; readonly renders: boolean } | undefined;
  stringDepth = 0;

  constructor(
    readonly source: SourceFile,
    readonly grammar: Grammar,
  ) {
    this.text = source.text;
    this.limit = source.text.length;
  }

  get previousType(): TokenType | undefined {
    return this.tokens[this.tokens.length - 1]?.type;
  }

  /** What a sticky pattern matches at `start`. */
  match(pattern: RegExp, start = this.position): string | undefined {
    pattern.lastIndex = start;
    return pattern.test(this.text)
      ? this.text.slice(start, Math.min(pattern.lastIndex, this.limit))
      : undefined;
  }

  /** Adds a token that reaches from the position to `end`, and moves there. */
  emit(type: TokenType, end: number, text: string, detached = false): void {
    this.tokens.push({ type, start: this.position, end, text, detached });
    this.position = end;
    this.atLineStart = false;
  }

  /** The offset of the first `\n` at or after `start`, or the limit. */
  endOfLine(start: number): number {
    const found = this.text.indexOf('\n', start);
    return found === -1 ? this.limit : Math.min(found, this.limit);
  }

  span(start: number, end: number): Span {
    return { source: this.source, start, end: Math.min(end, this.text.length) };
  }

  report(start: number, end: number, message: string, repair?: Repair): void {
    this.problems.push({ code: 'syntax', span: this.span(start, end), message, repair });
  }

  /** Puppet reports some things that are left open where it gave up, rather than where they began. */
  reportUnclosed(at: number, opener: Span, message: string): void {
    const span = this.span(Math.min(at, this.limit), this.endOfLine(at));
    this.problems.push({ code: 'syntax', span, message, related: { span: opener, message: 'Opened here' } });
  }
}

/** Ruby's `[[:blank:]]`, which takes in the no-break space and its kin. */
export const isBlank = (character: string | undefined): boolean =>
  character === ' ' ||
  character === '\t' ||
  (character !== undefined && character > '\x7f' && /\p{Zs}/u.test(character));
