import { type Basis, isSound } from './basis';
import { type PuppetVersion, versionName } from './catalog';
import { uniqueBy } from './collections';
import { isOwnStop, type Diagnostic, type Edit, type Fix, type Place, type Ref } from './diagnostic';
import { type Certainty, CERTAINTY_WORDS } from './discovery';
import { someOf } from './fleet-wording';
import { countOf, listOf } from './wording';

/**
 * `risk`: a module does not claim the version, or a third party's has a fault where no known node was seen to go.
 * `representation`: the catalog is spelt differently but means the same, as with `"80"` and `80`.
 */
export type Impact = 'fails' | 'changes' | 'risk' | 'representation';

export const IMPACTS: readonly Impact[] = ['fails', 'changes', 'risk', 'representation'];

export const IMPACT_TITLES: Readonly<Record<Impact, string>> = {
  fails: 'Would fail',
  changes: 'Would change silently',
  risk: 'May fail in modules',
  representation: 'Only written differently',
};

/** What happens to one resource. `from` and `to` are Puppet literals, with Sensitive values masked. */
export type Effect =
  | { kind: 'added' | 'removed'; resource: Ref }
  | { kind: 'changed'; resource: Ref; parameter: string; from: string; to: string };

/** One line of code that a newer Puppet treats differently. */
export interface UpgradeFinding extends Place {
  cause: string;
  impact: Impact;
  /** For a failure, the error. */
  message?: string;
  effects: Effect[];
  /** Empty if it was found in the file, and by no node's compile. */
  nodes: string[];
  /** The third party's module in whose file it was found. */
  module?: string | undefined;
  /** Removes the finding, and leaves every node's catalog as it is today. */
  fix?: Fix;
  /** A rewrite that is not offered, with why as a clause. */
  withheldFix?: { title: string; reason: string };
}

export interface UpgradeGroup {
  cause: string;
  impact: Impact;
  title: string;
  explanation: string;
  findings: UpgradeFinding[];
}

export interface UpgradeReport {
  from: PuppetVersion;
  /** Set unless a setting names `from`. `detected` is newer once fixes have removed the signs of that. */
  guess?: { detected: PuppetVersion; certainty: Certainty };
  to: PuppetVersion;
  /** Under the Puppet of today. */
  basis: Basis;
  /** How many files were searched with no node, and what could not be: modules that are not at hand, and names that may be theirs. */
  files: { read: number; absentModules: string[]; unchecked: string[] };
  /** A node that has errors today, or is incomplete, may hide further findings. */
  nodes: { node: string; errors: Diagnostic[]; incomplete: boolean }[];
  groups: UpgradeGroup[];
}

export const findingsOf = ({ groups }: UpgradeReport): UpgradeFinding[] =>
  groups.flatMap(({ findings }) => findings);

/** The edits of the findings' fixes, each once. */
export const editsOf = (findings: readonly UpgradeFinding[]): Edit[] =>
  uniqueBy(
    findings.flatMap(({ fix }) => fix?.edits ?? []),
    (edit) => JSON.stringify(edit),
  );

/** Whether a fix may move code out of a node definition, as those for the language's changes do. */
export const regroupsNodes = (findings: readonly UpgradeFinding[]): boolean =>
  findings.some(({ cause }) => cause === 'syntax');

export const describeUpgrade = (from: PuppetVersion, to: PuppetVersion): string =>
  `${versionName(from)} to ${versionName(to).replace('Puppet ', '')}`;

/** Whether "nothing found" may be taken at its word. */
export const isThorough = ({ basis, files }: UpgradeReport): boolean =>
  isSound(basis) && files.absentModules.length === 0;

/** What was done besides the compiles. */
export const describeSearch = ({ files }: UpgradeReport): string =>
  `Every branch of ${countOf(files.read, 'file')} was searched for what is gone. Changed values show only in code that a node runs.`;

export function describeEffect(effect: Effect): string {
  if (effect.kind === 'changed')
    return `${effect.resource} ${effect.parameter}: ${effect.from} → ${effect.to}`;
  return `${effect.resource} ${effect.kind === 'added' ? 'enters' : 'leaves'} the catalog`;
}

/** Each door adds how to name the version there. */
export function describeGuess({ from, guess }: UpgradeReport): string | undefined {
  if (!guess) return undefined;
  if (guess.detected === from && guess.certainty !== 'inferred')
    return `Puppet ${from} was detected. ${CERTAINTY_WORDS[guess.certainty]}`;
  return guess.detected === from
    ? `Puppet ${from} is a guess. If the servers run another, this report is wrong.`
    : `Puppet ${from} is a guess, kept from the start of this upgrade. The code now looks like Puppet ${guess.detected}.`;
}

/** What the basis does not tell: where Catwalk stopped, and errors that come after the compile. */
export function caveatsOf({ from, basis, files, nodes }: UpgradeReport): string[] {
  const told = new Set([...basis.failed, ...basis.notEvaluated]);
  const refused = nodes.flatMap(({ node, errors }) => (errors.length > 0 && !told.has(node) ? node : []));
  const stops = nodes
    .flatMap(({ errors }) => errors.filter(isOwnStop))
    .map(({ file, line = 1, message }) => `Not evaluated: ${file ? `${file}:${line}: ` : ''}${message}`);
  return [
    ...new Set(stops),
    ...(files.absentModules.length > 0
      ? [`Not at hand, and so not checked: ${listOf(files.absentModules)}.`]
      : []),
    ...(refused.length > 0 ? [`Errors under Puppet ${from} may hide more on ${someOf(refused)}.`] : []),
  ];
}
