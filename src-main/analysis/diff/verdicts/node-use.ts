import type { NodeStatus } from '../../../../src-shared/basis';
import { nodeStatusOf } from '../../node-status';
import { SIDE_NAMES, type Side, type Sides } from '../side';
import { dependentsOf } from './dependents';
import type { Edit, NodeUse } from './edit';
import { PartsRun } from './parts';
import { filesThatReorder } from './reordering';

const SHORTFALLS: NodeStatus[] = ['not-evaluated', 'failed', 'incomplete', 'complete'];

function statusOf({ from, to }: Sides, mayBeEmpty: boolean): NodeStatus {
  const ofSide = ({ code, saved }: Side): NodeStatus | undefined =>
    code ? nodeStatusOf(code.analysis, mayBeEmpty) : saved && 'complete';
  const both = [from, to].map(ofSide);
  return SHORTFALLS.find((status) => both.includes(status)) ?? 'empty';
}

export function useOfEdits(edits: readonly Edit[], sides: Sides, mayBeEmpty: boolean): NodeUse {
  const status = statusOf(sides, mayBeEmpty);
  const use: NodeUse = { status, read: new Map(), reordering: [], dependents: new Map() };
  if (edits.length === 0) return use;

  for (const side of SIDE_NAMES) {
    const { code, catalog, exports } = sides[side];
    if (!code) continue;
    const { compilation } = code.analysis;
    const served = [...(catalog?.resources ?? []), ...exports].flatMap((each) =>
      code.served.pathsUsedBy(each),
    );
    const usedWhole = new Set([...served, ...code.nodeFiles]);
    const run = new PartsRun(compilation);
    for (const { file, role, parts } of edits) {
      const isWhole = role.kind === 'setting' || usedWhole.has(file);
      if (!isWhole && !compilation.readSet.files.has(file) && !compilation.readSet.kinds.has(file)) continue;
      const ran = parts.flatMap((part, index) =>
        part.side === side && (isWhole || run.has(file, part)) ? index : [],
      );
      use.read.set(file, [...(use.read.get(file) ?? []), ...ran]);
    }
    for (const [file, places] of dependentsOf(edits, code, run)) use.dependents.set(file, places);
  }

  const [from, to] = [sides.from.code, sides.to.code];
  if (from?.analysis.compiles && to?.analysis.compiles && from.analysis !== to.analysis)
    use.reordering = filesThatReorder({ from, to }, [...use.read.keys()]);
  return use;
}
