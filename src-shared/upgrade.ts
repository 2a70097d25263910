import type { Basis } from './basis';
import type { PuppetVersion } from './catalog';
import { uniqueBy } from './collections';
import { isOwnStop, type Diagnostic, type Edit, type Fix, type Place, type Ref } from './diagnostic';
import { someOf } from './fleet-wording';

/** `representation`: the catalog is spelt differently but means the same, as with `"80"` and `80`. */
export type Impact = 'fails' | 'changes' | 'representation';

export const IMPACTS: readonly Impact[] = ['fails', 'changes', 'representation'];

export const IMPACT_TITLES: Readonly<Record<Impact, string>> = {
  fails: 'Would fail',
  changes: 'Would change silently',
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
  nodes: string[];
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
  guess?: { detected: PuppetVersion };
  to: PuppetVersion;
  /** Under the Puppet of today. */
  basis: Basis;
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

export function describeEffect(effect: Effect): string {
  if (effect.kind === 'changed')
    return `${effect.resource} ${effect.parameter}: ${effect.from} → ${effect.to}`;
  return `${effect.resource} ${effect.kind === 'added' ? 'enters' : 'leaves'} the catalog`;
}

/** Each door adds how to name the version there. */
export function describeGuess({ from, guess }: UpgradeReport): string | undefined {
  if (!guess) return undefined;
  return guess.detected === from
    ? `Puppet ${from} is a guess. If the servers run another, this report is wrong.`
    : `Puppet ${from} is a guess, kept from the start of this upgrade. The code now looks like Puppet ${guess.detected}.`;
}

/** What the basis does not tell: where Catwalk stopped, and errors that come after the compile. */
export function caveatsOf({ from, basis, nodes }: UpgradeReport): string[] {
  const told = new Set([...basis.failed, ...basis.notEvaluated]);
  const refused = nodes.flatMap(({ node, errors }) => (errors.length > 0 && !told.has(node) ? node : []));
  const stops = nodes
    .flatMap(({ errors }) => errors.filter(isOwnStop))
    .map(({ file, line = 1, message }) => `Not evaluated: ${file ? `${file}:${line}: ` : ''}${message}`);
  return [
    ...new Set(stops),
    ...(refused.length > 0 ? [`Errors under Puppet ${from} may hide more on ${someOf(refused)}.`] : []),
  ];
}
