import type { NodeStatus } from '../../../../src-shared/basis';
import type { Compilation } from '../../../compiler/model';
import { baseName } from '../../../source';
import { nodeStatusOf } from '../../node-status';
import { SIDE_NAMES, type Side, type Sides } from '../side';
import { absentFacts, dependentsOf } from './dependents';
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

/** By the last step of each path, since the server has the codebase in a folder of its own. */
const namesInCommands = ({ unknowns }: Compilation): Set<string> =>
  new Set(
    unknowns.flatMap(({ kind, key }) => (kind === 'command' ? key.split(/[\s'"`(),]+/).map(baseName) : [])),
  );

export function useOfEdits(
  edits: readonly Edit[],
  sides: Sides,
  { mayBeEmpty, hasMadeUpFacts }: { mayBeEmpty: boolean; hasMadeUpFacts: boolean },
): NodeUse {
  const status = statusOf(sides, mayBeEmpty);
  const use: NodeUse = { status, read: new Map(), reordering: [], commands: [], dependents: new Map() };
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
    const commands = namesInCommands(compilation);
    for (const { file, role, parts } of edits) {
      if (commands.has(baseName(file))) use.commands.push(file);
      const isWhole = role.kind === 'setting' || usedWhole.has(file);
      if (!isWhole && !compilation.readSet.files.has(file) && !compilation.readSet.kinds.has(file)) continue;
      const ran = parts.flatMap((part, index) =>
        part.side === side && (isWhole || run.has(file, part)) ? index : [],
      );
      use.read.set(file, [...(use.read.get(file) ?? []), ...ran]);
    }
    if (hasMadeUpFacts && side === 'to') use.madeUpFacts = { absent: absentFacts(code, run) };
    for (const [file, places] of dependentsOf(edits, code, run)) use.dependents.set(file, places);
  }

  const [from, to] = [sides.from.code, sides.to.code];
  if (from?.analysis.compiles && to?.analysis.compiles && from.analysis !== to.analysis)
    use.reordering = filesThatReorder({ from, to }, [...use.read.keys()]);
  return use;
}
