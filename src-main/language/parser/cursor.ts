import type { Definition, Import, Word } from '../ast';
import type { Grammar } from '../grammar';
import type { Token, TokenType } from '../lexer/token';
import { MAX_NESTING, MAX_PROBLEMS, nestedTooDeeply } from '../limits';
import type { Problem, ProblemCode } from '../problem';
import type { SourceFile, Span } from '../span';
import { syntaxError, unclosedError } from './syntax-errors';

/** After an error, this many tokens must fit the grammar before another is believed. */
const TOKENS_TO_RECOVER = 4;

const CLOSERS = new Set<TokenType>([
  '}',
  ']',
  ')',
  '|>',
  '|>>',
  'interpolation-end',
  'quote-end',
  '%>',
  'end',
]);

export const isCloser = (type: TokenType): boolean => CLOSERS.has(type);

/** The parser's place among the tokens, and what it has gathered so far. No method throws on bad syntax. */
export class Cursor {
  readonly syntaxProblems: Problem[] = [];
  /** Faults that Puppet finds only once the whole file has parsed. */
  readonly laterProblems: Problem[] = [];
  readonly definitions: Definition[] = [];
  readonly imports: Import[] = [];
  /** The names of the classes that enclose the current token. */
  readonly namespace: string[] = [];

  token: Token;
  index = 0;
  /** The end of the last token taken. */
  end = 0;

  private readonly endToken: Token;
  private tokensSinceError = TOKENS_TO_RECOVER;
  private lastErrorLineEnd = -1;
  private depth = 0;

  constructor(
    readonly source: SourceFile,
    readonly grammar: Grammar,
    readonly tokens: readonly Token[],
  ) {
    const { length } = source.text;
    this.endToken = { type: 'end', start: length, end: length, text: '', detached: false };
    this.token = tokens[0] ?? this.endToken;
  }

  peek(distance = 1): Token {
    return this.tokens[this.index + distance] ?? this.endToken;
  }

  at(type: TokenType): boolean {
    return this.token.type === type;
  }

  take(): Token {
    const taken = this.token;
    if (taken.type === 'end') return taken;
    this.token = this.peek();
    this.index += 1;
    this.end = taken.end;
    this.tokensSinceError += 1;
    return taken;
  }

  accept(type: TokenType): boolean {
    if (this.token.type !== type) return false;
    this.take();
    return true;
  }

  /** Passes over a token that fits nowhere. */
  skip(): void {
    this.take();
    this.tokensSinceError = 0;
  }

  expect(type: TokenType, wanted = `'${type}'`): boolean {
    if (this.accept(type)) return true;
    this.unexpected(wanted);
    return false;
  }

  /** Takes the bracket that closes `opener`. */
  close(type: TokenType, opener: Token): void {
    if (this.accept(type)) return;
    this.fail(() => unclosedError(this, type, opener));
  }

  unexpected(wanted: string): void {
    this.fail(() => syntaxError(this, wanted));
  }

  /** Records a syntax error, unless it probably follows from the one before. */
  fail(describe: () => Problem): void {
    const isFollowOn = this.tokensSinceError < TOKENS_TO_RECOVER || this.token.start <= this.lastErrorLineEnd;
    this.tokensSinceError = 0;
    if (isFollowOn || this.syntaxProblems.length >= MAX_PROBLEMS) return;
    const problem = describe();
    this.syntaxProblems.push(problem);
    this.lastErrorLineEnd = this.source.lineEnd(this.source.lineAt(problem.span.start));
  }

  failAt(span: Span, message: string): void {
    this.fail(() => ({ code: 'syntax', span, message }));
  }

  failLater(code: ProblemCode, span: Span, message: string): void {
    this.laterProblems.push({ code, span, message });
  }

  /** Brackets the parsing of something that may hold more of its own kind. */
  descend(): void {
    this.depth += 1;
    if (this.depth > MAX_NESTING) throw nestedTooDeeply(this.spanOf(this.token));
  }

  ascend(): void {
    this.depth -= 1;
  }

  /** Where a node that began at `start` ends. One that has taken no token is empty. */
  endFrom(start: number): number {
    return Math.max(start, this.end);
  }

  spanOf({ start, end }: Token): Span {
    return { source: this.source, start, end };
  }

  spanFrom(start: number): Span {
    return { source: this.source, start, end: this.endFrom(start) };
  }

  wordOf({ start, end, text }: Token): Word {
    return { source: this.source, start, end, text };
  }

  /** How far the line that holds `offset` is indented. */
  indentAt(offset: number): number {
    const { source } = this;
    const lineStart = source.lineStart(source.lineAt(offset));
    let at = lineStart;
    while (source.text[at] === ' ' || source.text[at] === '\t') at += 1;
    return at - lineStart;
  }

  /** Whether the current token is first on its line and no deeper than the line of `opener`. */
  hasLeft(opener: Token): boolean {
    const { source, token } = this;
    const startsLine = source.lineAt(token.start) > source.lineAt(this.end);
    return startsLine && this.indentAt(token.start) <= this.indentAt(opener.start);
  }
}
