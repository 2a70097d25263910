import type { PlainCode } from '../../src-shared/codes';
import { type Diagnostic, isError } from '../../src-shared/diagnostic';
import type { Expression, Program } from './ast';
import type { Grammar } from './grammar';
import { type FileKind, tokenize } from './lexer/tokenize';
import { LimitExceeded, MAX_PROBLEMS } from './limits';
import { Cursor } from './parser/cursor';
import { parseParameters } from './parser/parameters';
import { parseStatements } from './parser/statements';
import { type Problem, toDiagnostic } from './problem';
import { SourceFile } from './span';
import { syntaxFault } from './validation/heredoc-syntax';
import { validate } from './validation/validate';

export interface ParseResult {
  /** As much as could be read. After a syntax error it may hold `invalid` nodes. */
  readonly program: Program;
  /** Errors first, in the order of the text. Puppet validates only what parses, and so does this. */
  readonly diagnostics: readonly Diagnostic<PlainCode>[];
}

export const parseManifest = (source: SourceFile, grammar: Grammar): ParseResult =>
  parseFile(source, grammar, 'manifest');

export const parseEpp = (source: SourceFile, grammar: Grammar): ParseResult =>
  parseFile(source, grammar, 'template');

/** Reads text that must be a single expression, such as a data type. */
export function parseExpression(
  source: SourceFile,
  grammar: Grammar,
): { expression: Expression; diagnostics: readonly Diagnostic<PlainCode>[] } {
  const { program, diagnostics } = parseManifest(source, grammar);
  const [first, second] = program.body.statements;
  const expression = first ?? { kind: 'invalid', source, start: 0, end: 0 };
  if ((first && !second) || diagnostics[0]?.code === 'syntax') return { expression, diagnostics };
  const message = 'Syntax error: expected exactly one expression';
  return { expression, diagnostics: [toDiagnostic({ code: 'syntax', span: second ?? program, message })] };
}

/** Code in a heredoc is checked too, and so are the heredocs in that code, but only this deep. */
const MAX_HEREDOC_DEPTH = 4;

/** Why the text of a heredoc is not in the syntax that it names. `depth` is how many heredocs enclose it. */
export function heredocFault(syntax: string, text: string, grammar: Grammar, depth = 0): string | undefined {
  if (depth >= MAX_HEREDOC_DEPTH) return undefined;
  return syntaxFault(
    syntax,
    text,
    (code, kind) =>
      parseFile(new SourceFile('', code), grammar, kind, depth + 1).diagnostics.find(isError)?.message,
  );
}

function parseFile(source: SourceFile, grammar: Grammar, kind: FileKind, depth = 0): ParseResult {
  try {
    const lexed = tokenize(source, grammar, kind);
    const cursor = new Cursor(source, grammar, lexed.tokens);
    const parameters = kind === 'template' && cursor.at('|') ? parseParameters(cursor, '|') : undefined;
    const statements = parseStatements(cursor, 'end');
    const { definitions, imports } = cursor;
    const program = programOf(source, statements, {
      definitions,
      imports,
      parameters,
      comments: lexed.comments,
      patterns: lexed.tokens.filter(({ type }) => type === 'regex').map((token) => cursor.wordOf(token)),
    });

    const violations = validate(program, grammar, kind, (syntax, text) =>
      heredocFault(syntax, text, grammar, depth),
    );
    const syntaxProblems = [...lexed.problems, ...withoutFollowOns(cursor.syntaxProblems, lexed.problems)];
    const problems = syntaxProblems.length > 0 ? syntaxProblems : [...cursor.laterProblems, ...violations];
    return { program, diagnostics: problems.sort(byPriority).slice(0, MAX_PROBLEMS).map(toDiagnostic) };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    const program = programOf(source, [], {
      definitions: [],
      imports: [],
      parameters: undefined,
      comments: [],
      patterns: [],
    });
    return {
      program,
      diagnostics: [toDiagnostic({ code: 'limit', span: error.span, message: error.message })],
    };
  }
}

function programOf(
  source: SourceFile,
  statements: readonly Expression[],
  parts: Pick<Program, 'definitions' | 'imports' | 'parameters' | 'comments' | 'patterns'>,
): Program {
  const whole = { source, start: 0, end: source.text.length };
  return { kind: 'program', ...whole, body: { kind: 'block', ...whole, statements }, ...parts };
}

/** Once a quote or a comment is left open, what the parser makes of the rest says little. */
function withoutFollowOns(problems: readonly Problem[], lexical: readonly Problem[]): readonly Problem[] {
  const firstLexical = Math.min(...lexical.slice(0, MAX_PROBLEMS).map(({ span }) => span.start));
  return problems.filter(({ span }) => span.start < firstLexical);
}

const rank = ({ severity, code }: Problem): number =>
  severity === 'warning' ? 2 : code === 'syntax' ? 0 : 1;

const byPriority = (one: Problem, other: Problem): number =>
  rank(one) - rank(other) || one.span.start - other.span.start;
