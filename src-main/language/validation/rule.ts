import type { Grammar } from '../grammar';
import type { FileKind } from '../lexer/tokenize';
import type { Problem, ProblemCode } from '../problem';
import type { Span } from '../span';
import type { SyntaxNode } from '../walk';

export interface Validation {
  readonly grammar: Grammar;
  readonly fileKind: FileKind;
  /** Why the text of a heredoc is not in the syntax that it names. */
  heredocFault(syntax: string, text: string): string | undefined;
  report(code: ProblemCode, span: Span, message: string, more?: Partial<Problem>): void;
}

export type Rule = (node: SyntaxNode, ancestors: readonly SyntaxNode[], validation: Validation) => void;
