import type { Diagnostic, Fix } from '../../src-shared/diagnostic';
import { editOf, placeOf, type Span } from './span';

export type ProblemCode =
  | 'syntax'
  | 'invalid-name'
  | 'invalid-assignment'
  | 'invalid-expression'
  | 'misplaced-code'
  | 'no-effect'
  | 'duplicate-key'
  | 'unsupported'
  | 'limit';

/** What the lexer, the parser or a validation rule found, before lines and columns are worked out. */
export interface Problem {
  readonly code: ProblemCode;
  readonly span: Span;
  readonly message: string;
  /** An error unless it says otherwise. */
  readonly severity?: 'warning' | 'error';
  readonly related?: { readonly span: Span; readonly message: string };
  readonly repair?: Repair;
}

/** Puts `text` in the place of `span`. */
export interface Repair {
  readonly title: string;
  readonly span: Span;
  readonly text: string;
}

export function toDiagnostic({
  code,
  span,
  message,
  severity,
  related,
  repair,
}: Problem): Diagnostic<ProblemCode> {
  return {
    severity: severity ?? 'error',
    code,
    message,
    ...placeOf(span),
    related: related ? [{ ...placeOf(related.span), message: related.message }] : [],
    ...(repair && { fixes: [toFix(repair)] }),
  };
}

const toFix = ({ title, span, text }: Repair): Fix => ({ title, edits: [editOf(span, text)] });
