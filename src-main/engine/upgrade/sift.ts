/** Finds the rewrites that, made together, leave every node's catalog as it is today. */
import { objectionTo } from '../../../src-shared/edit-effect';
import { editsOf, regroupsNodes, type UpgradeFinding } from '../../../src-shared/upgrade';
import { effectOf } from '../edits/effect';
import type { Fleet } from '../fleet/each-node';

/** Why each finding's fix must be left out. */
export type Objections = Map<UpgradeFinding, string>;

/** The search for a culprit asks only so many of the nodes that objected. The others are heard in the next round. */
const MOST_WITNESSES = 3;

const nodesWithAll = ([first, ...others]: readonly UpgradeFinding[]): string[] =>
  first?.nodes.filter((node) => others.every(({ nodes }) => nodes.includes(node))) ?? [];

/** The nodes whose compiles need not get to the edited code, for these findings' fixes to pass. */
type Excused = (findings: readonly UpgradeFinding[]) => readonly string[];

/** Halves the findings until each that is at fault stands alone. */
async function culpritsAmong(
  fleet: Fleet,
  findings: readonly UpgradeFinding[],
  excused: Excused,
): Promise<Objections> {
  const purpose = { runBy: excused(findings), regroups: regroupsNodes(findings) };
  const effect = await effectOf(fleet, { edits: editsOf(findings) }, purpose);
  const objection = objectionTo(effect);
  if (objection === undefined) return new Map();
  const middle = Math.floor(findings.length / 2);
  const [first, second] = [findings.slice(0, middle), findings.slice(middle)];
  if (first.length > 0) {
    const nodes = [...effect.harmed, ...effect.changed, ...effect.unevaluated].slice(0, MOST_WITNESSES);
    const witnesses = { ...fleet, nodes };
    const found = [
      ...(await culpritsAmong(witnesses, first, excused)),
      ...(await culpritsAmong(witnesses, second, excused)),
    ];
    if (found.length > 0) return new Map(found);
  }
  // This is one finding, or two halves that only do harm together.
  return new Map(second.map((finding) => [finding, objection]));
}

/** Usually all pass at the first try, which takes one comparison of each node. */
async function sifted(
  fleet: Fleet,
  findings: readonly UpgradeFinding[],
  excused: Excused,
): Promise<Objections> {
  const culprits: Objections =
    findings.length > 0 ? await culpritsAmong(fleet, findings, excused) : new Map();
  if (culprits.size === 0) return culprits;
  const others = findings.filter((finding) => !culprits.has(finding));
  return new Map([...culprits, ...(await sifted(fleet, others, excused))]);
}

/** What was found in a file alone is not expected to run, so its fix need only do no harm beside the others. */
export async function objectionsTo(fleet: Fleet, findings: readonly UpgradeFinding[]): Promise<Objections> {
  const run = findings.filter(({ nodes }) => nodes.length > 0);
  const objections = await sifted(fleet, run, nodesWithAll);
  if (run.length === findings.length) return objections;
  const others = findings.filter((finding) => !objections.has(finding));
  return new Map([...objections, ...(await sifted(fleet, others, () => fleet.nodes))]);
}
