import { isEmptyCatalog, type NodeStatus } from '../../../../src-shared/basis';
import { whyNotEvaluated } from '../../../../src-shared/diagnostic';
import { SIDE_NAMES, type Sides } from '../side';
import { dependentsOf } from './dependents';
import type { Edit, NodeUse } from './edit';
import { PartsRun } from './parts';
import { filesThatReorder } from './reordering';

function statusOf({ from, to }: Sides): NodeStatus {
  const both = [from, to];
  if (both.some(({ diagnostics }) => whyNotEvaluated(diagnostics))) return 'not-evaluated';
  if (both.some(({ catalog }) => !catalog)) return 'failed';
  if (both.some(({ incomplete }) => incomplete)) return 'incomplete';
  return both.every(({ catalog }) => isEmptyCatalog(catalog?.resources ?? [])) ? 'empty' : 'complete';
}

export function useOfEdits(edits: readonly Edit[], sides: Sides, nodeFiles: readonly string[]): NodeUse {
  const use: NodeUse = { status: statusOf(sides), read: new Map(), reordering: [], dependents: new Map() };
  if (edits.length === 0) return use;

  for (const side of SIDE_NAMES) {
    const { code, catalog } = sides[side];
    if (!code) continue;
    const { compilation } = code.analysis;
    const served = (catalog?.resources ?? []).flatMap((resource) =>
      [...code.served.behind(resource).values()].map(({ path }) => path),
    );
    const usedWhole = new Set([...served, ...nodeFiles, code.factsFile]);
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
