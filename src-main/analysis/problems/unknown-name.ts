/** Names that the compiler did not know, and had a near one for. */
import type { FactsOf, Problem, UnknownName } from '../../compiler/model';
import { SourceFile, textOf, type Span } from '../../language';
import type { Evidence } from '../finding';
import { type Candidate, replace } from '../fixes/candidate';
import { isUnsetRead } from '../unknown-names';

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

/** A third party's module that reads an unset variable of its own: no fact or line of the user's can set it. */
export const isNotActionable = (problem: Problem, { ownership }: Evidence): boolean =>
  problem.severity !== 'error' &&
  isUnsetRead(problem) &&
  /\w::/.test(problem.name) &&
  !ownership.isOwn(problem.place.file);

export const respellVariable = (read: FactsOf<'unknown-variable'>): Candidate[] =>
  read.readBy === 'code' ? respell(read.span, read.name, read.suggestion) : [];

export function respellParameter({
  assignment,
  name,
  suggestion,
}: FactsOf<'unknown-parameter'>): Candidate[] {
  const syntax = assignment?.syntax;
  return respell(syntax?.kind === 'attribute' ? syntax.name : undefined, name, suggestion);
}

export function respellName(
  { name, suggestion, place }: Problem & UnknownName,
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
