/** What an edit that Catwalk proposes does to one node. */
import type { Renamed } from '../../../src-shared/api/edits';
import type { DiagnosticAddress } from '../../../src-shared/api/explain';
import type { NodeStatus } from '../../../src-shared/basis';
import { FORECAST_CODES, isOneOf } from '../../../src-shared/codes';
import { isError, type Diagnostic } from '../../../src-shared/diagnostic';
import type {
  Change,
  ChangeKind,
  NodeDiff,
  ResourceChange,
  TracedChange,
} from '../../../src-shared/diff/change';
import { IGNORE_NOTHING } from '../../../src-shared/diff/options';
import { toCatalog } from '../../compiler';
import { compareNode } from './compare-node';
import type { Side, Sides } from './side';
import type { Edit, NodeUse } from './verdicts/edit';

export interface NodeEffect {
  /** Without the problems that stay as they are. */
  diff: NodeDiff;
  status: NodeStatus;
  readsEdits: boolean;
  hasProblem: boolean;
  /** `stopped`: by Catwalk. `unseen`: nothing differs, but the compile fell short and did not run all that was edited. */
  outcome: 'harmed' | 'changed' | 'stopped' | 'unseen' | 'safe';
}

export interface ProposedEdits {
  edits: readonly Edit[];
  /** What they are meant to fix. */
  problem?: DiagnosticAddress | undefined;
  renamed?: Renamed | undefined;
  /** Code moves between node definitions and new classes, which are nothing to an agent. */
  regroups?: boolean | undefined;
  showSensitive: boolean;
}

/** A node that fails today is healthy again once it is mended, so as much of its catalog as there is counts. */
function withPartialCatalog(side: Side): Side {
  if (side.catalog || !side.code) return side;
  const { compilation, graph } = side.code.analysis;
  return { ...side, catalog: toCatalog(compilation, graph.declared) };
}

const countIn = ({ diagnostics }: Side, isWanted: (diagnostic: Diagnostic) => boolean): number =>
  diagnostics.filter(isWanted).length;

/** Messages name a node's own resources, so they cannot tell. */
function has({ code, file, line }: DiagnosticAddress, { from, to }: Sides): boolean {
  const isAlike = (each: Diagnostic): boolean => each.code === code;
  return (
    countIn(to, isAlike) < countIn(from, isAlike) ||
    from.diagnostics.some(
      (each) => isError(each) && isAlike(each) && each.file === file && each.line === line,
    )
  );
}

const skipsCode = ({ code }: Side): boolean => code?.analysis.compilation.skippedCode ?? false;

/** A corrected title takes one resource away and brings another. */
function losesResources(changes: readonly Change[]): boolean {
  const count = (kind: ChangeKind): number =>
    changes.filter((change) => change.type === 'resource' && change.kind === kind).length;
  return count('removed') > count('added');
}

/** Without parent nodes that go, classes that take their place, and moves among these. */
function apartFromRegrouping(changes: TracedChange[]): TracedChange[] {
  const isRegrouped = ({ kind, resource }: ResourceChange): boolean =>
    resource.startsWith(kind === 'added' ? 'Class[' : 'Node[') && kind !== 'changed';
  const holders = new Set(
    changes.flatMap((each) => (each.type === 'resource' && isRegrouped(each) ? each.resource : [])),
  );
  const holds = (ref: string): boolean => holders.has(ref) || ref.startsWith('Node[');
  return changes.filter((each) => {
    if (each.type === 'resource') return !holders.has(each.resource);
    if (each.type !== 'move') return true;
    const [from, to] = [each.from, each.to].map((containers) =>
      containers.filter((ref) => !holds(ref)).join(),
    );
    return from !== to;
  });
}

const isNewError = (change: Change): boolean =>
  change.type === 'problem' && change.kind === 'new' && isError(change.diagnostic);

const leavesEditsUnrun = (edits: readonly Edit[], { read }: NodeUse): boolean =>
  edits.some(({ file, parts }) => {
    const ran = read.get(file);
    return ran && parts.some((_, index) => !ran.includes(index));
  });

export function effectOnNode(node: string, sides: Sides, use: NodeUse, proposed: ProposedEdits): NodeEffect {
  const { edits, problem, renamed, showSensitive } = proposed;
  const { from, to } = sides;
  const partial = { from: withPartialCatalog(from), to: withPartialCatalog(to) };
  const diff = compareNode(node, partial, { ignoring: IGNORE_NOTHING, showSensitive, renamed });
  const findings = proposed.regroups ? apartFromRegrouping(diff.findings) : diff.findings;
  const hasProblem = problem !== undefined && has(problem, sides);

  // Code that an error had kept from running may have failures of its own.
  const counts = (each: Diagnostic): boolean =>
    isError(each) && !(skipsCode(from) && isOneOf(FORECAST_CODES, each.code));

  function outcome(): NodeEffect['outcome'] {
    if (diff.status === 'not-evaluated') return 'stopped';
    if (hasProblem)
      return countIn(to, counts) > countIn(from, counts) || losesResources(findings) ? 'harmed' : 'safe';
    if (findings.some(isNewError)) return 'harmed';
    if (findings.some(({ type }) => type !== 'problem')) return 'changed';
    return (diff.incomplete || skipsCode(to)) && leavesEditsUnrun(edits, use) ? 'unseen' : 'safe';
  }

  // Behind an error, resources come and go wholesale, which would bury what matters.
  const isNews = (change: Change): boolean =>
    change.type === 'problem'
      ? change.kind !== 'remaining'
      : !(hasProblem && skipsCode(from) && 'kind' in change && change.kind === 'added') &&
        !(skipsCode(to) && !skipsCode(from));
  return {
    diff: { ...diff, findings: findings.filter(isNews) },
    status: use.status,
    readsEdits: use.read.size > 0,
    hasProblem,
    outcome: outcome(),
  };
}
