/** How the two sides of a comparison were compiled, beyond what their own files say. */
import type { PuppetVersion } from '../catalog';
import { ageOf, type SiteSummary } from '../site';
import { countOf, listOf } from '../wording';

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

/** Where one side is a whole site's catalogs. Each list is of nodes that are not compared. */
export interface Drift {
  /** Absent for a folder of catalogs. */
  snapshot?: SiteSummary;
  onlySaved: string[];
  onlyInCode: string[];
  withoutCatalog: string[];
  /** They are compared, but their differences may come from the facts. */
  withoutFacts: string[];
  inOtherEnvironments: string[];
}

export interface SetUp {
  drift?: Drift;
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
const NODES_SHOWN = 12;

/** Sentences, for every format and the window. */
export function describeSetUp({ puppet, borrowed, notes, drift }: SetUp): string[] {
  return [
    ...describeVersions(puppet),
    ...describeLoans(borrowed),
    ...(drift ? describeDrift(drift) : []),
    ...notes,
  ];
}

function describeDrift({ snapshot, ...lists }: Drift): string[] {
  const sentence = (subject: string, nodes: string[]): string[] =>
    nodes.length === 0 ? [] : [`${subject}: ${listOf(nodes, NODES_SHOWN)}.`];
  return [
    ...(snapshot ? [`The snapshot was taken ${ageOf(snapshot, Date.now())} from ${snapshot.source}.`] : []),
    ...(snapshot?.filter === undefined ? [] : ['It holds only the nodes that a filter chose.']),
    ...(snapshot?.recovered
      ? [`The classes of ${countOf(snapshot.recovered, 'node')} are recovered from these very catalogs.`]
      : []),
    `The text of served files${snapshot ? ' and Sensitive values are' : ' is'} not compared.`,
    ...sentence('Not known to the code', lists.onlySaved),
    ...sentence('Known only to the code', lists.onlyInCode),
    ...sentence('Without a catalog', lists.withoutCatalog),
    ...sentence('Compiled with made-up facts', lists.withoutFacts),
    ...sentence('In other environments', lists.inOtherEnvironments),
  ];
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
