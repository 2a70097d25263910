import type { Edit } from '../../../../src-shared/diagnostic';
import type { Impact, UpgradeFinding } from '../../../../src-shared/upgrade';
import type { Dialect } from '../../../compiler/settings';
import { placeOf, SourceFile, type Span } from '../../../language';
import type { Workspace } from '../../editor';

/** One codebase, as today's Puppet and the newer one read it. */
export interface Readings {
  readonly today: Workspace;
  readonly target: Workspace;
}

/** Whether today's Puppet has something that the newer one lacks. */
export const loses = ({ today, target }: Readings, has: (dialect: Dialect) => boolean): boolean =>
  has(today.dialect) && !has(target.dialect);

export function findingAt(span: Span, cause: string, impact: Impact, message: string): UpgradeFinding {
  return { ...placeOf(span), cause, impact, message, effects: [], nodes: [] };
}

export const withFix = (finding: UpgradeFinding, title: string, ...edits: Edit[]): UpgradeFinding => ({
  ...finding,
  fix: { title, edits },
});

export const withoutFix = (finding: UpgradeFinding, title: string, reason: string): UpgradeFinding => ({
  ...finding,
  withheldFix: { title, reason },
});

/** As Puppet reads it, with any byte order mark, since edits count in that. */
export function wholeFile({ tree }: Workspace, path: string): Span {
  const source = new SourceFile(path, tree.readText(path) ?? '');
  return { source, start: 0, end: source.text.length };
}
