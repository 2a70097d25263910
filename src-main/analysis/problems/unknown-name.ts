/** Names that the compiler did not know, and had a near one for. */
import type { Diagnostic } from '../../../src-shared/diagnostic';
import type { ProblemDetail } from '../../compiler/model';
import { SourceFile, type Span, textOf } from '../../language/span';
import type { Evidence } from '../finding';
import { type Candidate, replace } from '../fixes/candidate';

type Detail<Kind> = Extract<ProblemDetail, { kind: Kind }>;

function respell(within: Span | undefined, name: string, suggestion: string | undefined): Candidate[] {
  const wrong = name.replace(/^::/, '');
  const offset = within ? textOf(within).toLowerCase().indexOf(wrong.toLowerCase()) : -1;
  if (!within || offset < 0 || !suggestion) return [];
  const span = {
    source: within.source,
    start: within.start + offset,
    end: within.start + offset + wrong.length,
  };
  const right = suggestion.replace(/^\$?(::)?/, '');
  return [
    { title: `Change '${wrong}' to '${right}'`, changes: [replace(span, right)], cost: 1, renames: true },
  ];
}

export const respellVariable = ({ span, name, suggestion }: Detail<'unknown-variable'>): Candidate[] =>
  respell(span, name, suggestion);

export function respellParameter({
  assignment: { syntax, name },
  suggestion,
}: Detail<'unknown-parameter'>): Candidate[] {
  return respell(syntax?.kind === 'attribute' ? syntax.name : undefined, name, suggestion);
}

export function respellName(
  { name, suggestion }: Detail<'unknown-name'>,
  place: Diagnostic,
  { compilation }: Evidence,
): Candidate[] {
  const { file, line, column, endLine, endColumn } = place;
  if (!file || !line || !column || !endLine || !endColumn) return [];
  const source = new SourceFile(file, compilation.tree.readText(file) ?? '');
  const span = {
    source,
    start: source.offsetAt({ line, column }),
    end: source.offsetAt({ line: endLine, column: endColumn }),
  };
  return respell(span, name, suggestion);
}
