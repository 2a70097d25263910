import type { NodeStatus } from '../../../../src-shared/basis';
import { REDACTED } from '../../../../src-shared/json';
import type { Compilation } from '../../../compiler/model';
import { baseName, versionOf, type ReadSet } from '../../../source';
import { nodeStatusOf } from '../../node-status';
import { SIDE_NAMES, type Code, type Side, type Sides } from '../side';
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

const servedPaths = ({ code, catalog, exports }: Side): string[] =>
  [...(catalog?.resources ?? []), ...exports].flatMap((each) => code?.served.pathsUsedBy(each) ?? []);

interface NodeTraits {
  mayBeEmpty: boolean;
  hasMadeUpFacts: boolean;
}

/** What it takes to judge edits that a node does not read. Plain data. */
export interface Bystander extends Pick<NodeUse, 'status' | 'madeUpFacts'> {
  commands: string[];
}

/** Reads through the side's tree every file that reaches the machine beside the catalog. */
export function bystanderOf(side: Side, code: Code, { mayBeEmpty, hasMadeUpFacts }: NodeTraits): Bystander {
  const { compilation } = code.analysis;
  for (const path of new Set([...servedPaths(side), ...code.nodeFiles])) versionOf(code.tree, path);
  return {
    status: statusOf({ from: side, to: side }, mayBeEmpty),
    commands: [...namesInCommands(compilation)],
    ...(hasMadeUpFacts && { madeUpFacts: { absent: absentFacts(code, new PartsRun(compilation)) } }),
  };
}

/** What `useOfEdits` gives for a node that is the same on both sides, unless it takes its compile to tell. */
export function useFromAfar(
  edits: readonly Edit[],
  { commands, ...known }: Bystander,
  reads: readonly ReadSet[],
): NodeUse | undefined {
  const mayRun = (file: string): boolean =>
    commands.some((name) => name === baseName(file) || name.includes(REDACTED));
  const mayMatter = ({ file, agentCode }: Edit): boolean =>
    agentCode !== undefined ||
    mayRun(file) ||
    reads.some(({ files, kinds }) => files.has(file) || kinds.has(file));
  if (edits.some(mayMatter)) return undefined;
  const settings = edits.filter(({ role }) => role.kind === 'setting');
  const read = new Map(settings.map(({ file, parts }) => [file, [...parts.keys()]]));
  return { ...known, read, reordering: [], commands: [], dependents: new Map() };
}

export function useOfEdits(
  edits: readonly Edit[],
  sides: Sides,
  { mayBeEmpty, hasMadeUpFacts }: NodeTraits,
): NodeUse {
  const status = statusOf(sides, mayBeEmpty);
  const use: NodeUse = { status, read: new Map(), reordering: [], commands: [], dependents: new Map() };
  if (edits.length === 0) return use;

  for (const side of SIDE_NAMES) {
    const { code } = sides[side];
    if (!code) continue;
    const { compilation } = code.analysis;
    const usedWhole = new Set([...servedPaths(sides[side]), ...code.nodeFiles]);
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
