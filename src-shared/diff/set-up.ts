/** How the two sides of a comparison were compiled, beyond what their own files say. */
import type { PuppetVersion } from '../catalog';
import { listOf } from '../wording';

type SideName = 'from' | 'to';

export interface VersionChoice {
  version: PuppetVersion;
  reason: string;
}

/** Something that a revision lacks, and takes from the working tree. */
export interface Loan {
  side: SideName;
  path: string;
}

/** An edit whose effect the comparison cannot show, because of the way in which the sides are set up. */
export interface MaskedEdit {
  file: string;
  kind: 'added' | 'removed' | 'changed';
  reason: string;
}

export interface SetUp {
  /** One version for both, unless their settings differ. A side that is not compiled has none. */
  puppet: Partial<Record<SideName, VersionChoice>>;
  borrowed: Loan[];
  maskedEdits: MaskedEdit[];
  /** Whole sentences about whatever else a reader could not tell from the names of the sides. */
  notes: string[];
}

export const NO_SET_UP: SetUp = { puppet: {}, borrowed: [], maskedEdits: [], notes: [] };

const SUBJECTS = { from: 'The old side', to: 'The new side' };
const PATHS_SHOWN = 4;

/** Sentences, for every format and the window. */
export function describeSetUp({ puppet, borrowed, notes }: SetUp): string[] {
  return [...describeVersions(puppet), ...describeLoans(borrowed), ...notes];
}

function describeVersions({ from, to }: SetUp['puppet']): string[] {
  const sentence = (subject: string, { version, reason }: VersionChoice): string =>
    `${subject} as Puppet ${version} (${reason}).`;
  if (from && to && from.version !== to.version)
    return [sentence('The old side is compiled', from), sentence('The new side is compiled', to)];
  const only = from ?? to;
  return only ? [sentence('Compiled', only)] : [];
}

function describeLoans(loans: Loan[]): string[] {
  const pathsOf = (side: SideName): string[] =>
    loans.filter((loan) => loan.side === side).map(({ path }) => path);
  const sentence = (start: string, paths: string[]): string[] =>
    paths.length === 0 ? [] : [`${start} ${listOf(paths, PATHS_SHOWN)} from the working tree.`];
  const shared = pathsOf('from').filter((path) => pathsOf('to').includes(path));
  const alone = (side: SideName): string[] =>
    sentence(
      `${SUBJECTS[side]} borrows`,
      pathsOf(side).filter((path) => !shared.includes(path)),
    );
  return [...sentence('Both sides borrow', shared), ...alone('from'), ...alone('to')];
}
