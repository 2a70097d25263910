/** Whether an edit did what a fix must, judged on the compile that it leads to. */
import { listOf } from '../../../src-shared/wording';
import { isRelationshipParameter } from '../../compiler/builtins';
import { identityOf } from '../../values';
import { type Analysis, failuresOf } from '../analyse';
import { append } from '../../../src-shared/collections';
import type { Finding } from '../problems';
import type { Link, OrderNode } from '../../agent';

export type Judgement = { kind: 'solved' } | { kind: 'rejected' } | { kind: 'opened'; remaining: Finding };

/** Tells whether a finding is one of these. A cycle is, if all its members were already in one tangle. */
function recognizer(earlier: readonly Finding[]): (later: Finding) => boolean {
  const membersOf = ({ problem, diagnostic }: Finding): readonly string[] =>
    problem.code === 'dependency-cycle' ? (diagnostic.resources ?? []) : [];
  const keys = new Set(earlier.map(({ key }) => key));
  const tangles = new Map<string, Set<string>[]>();
  for (const members of earlier.map((finding) => new Set(membersOf(finding))))
    for (const ref of members) append(tangles, ref, members);
  return (later) => {
    const members = membersOf(later);
    return (
      keys.has(later.key) ||
      (tangles.get(members[0] ?? '') ?? []).some((tangle) => members.every((ref) => tangle.has(ref)))
    );
  };
}

const stateOf = ({ parameters }: OrderNode): string =>
  identityOf(
    [...parameters]
      .filter(([name]) => !isRelationshipParameter(name) && name !== 'stage')
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );

export function judge(finding: Finding, before: Analysis, after: Analysis, renames: boolean): Judgement {
  const isKnown = recognizer(before.errors);
  const skipsMore = after.compilation.skippedCode && !before.compilation.skippedCode;
  if (skipsMore || !after.errors.every(isKnown)) return { kind: 'rejected' };
  // An error may have hidden failures on the machine, which are no fault of its fix.
  if (before.errors.length === 0 && !failuresOf(after).every(recognizer(failuresOf(before))))
    return { kind: 'rejected' };

  const isKept = (node: OrderNode): boolean => {
    const kept = after.graph.findReference(node.ref);
    // Opening a loop changes order alone. A declaration that was moved may have lost sight of a variable.
    return (
      kept !== undefined && (finding.problem.code !== 'dependency-cycle' || stateOf(kept) === stateOf(node))
    );
  };
  const lost = before.graph.nodes.filter((node) => !isKept(node)).length;
  const gained = after.graph.nodes.filter(({ ref }) => !before.graph.findReference(ref)).length;
  if (lost > (renames ? gained : 0)) return { kind: 'rejected' };

  const remaining = (before.errors.includes(finding) ? after.errors : after.findings).find(
    recognizer([finding]),
  );
  if (!remaining) return { kind: 'solved' };
  return remaining.problem.code === 'dependency-cycle' ? { kind: 'opened', remaining } : { kind: 'rejected' };
}

const phrase = ({ from, to, refresh }: Link): string =>
  `${from.ref} ${refresh ? 'refreshing' : 'before'} ${to.ref}`;

/** The relationships that are gone, as a sentence. */
export function orderingGivenUp(before: Analysis, after: Analysis): string | undefined {
  const kept = new Set(
    after.graph.links.flatMap((link) => [phrase(link), phrase({ ...link, refresh: false })]),
  );
  const lost = before.graph.links
    .filter(({ from, to }) => from !== to)
    .map(phrase)
    .filter((each) => !kept.has(each));
  return lost.length > 0 ? `Gives up ${listOf([...new Set(lost)])}.` : undefined;
}
