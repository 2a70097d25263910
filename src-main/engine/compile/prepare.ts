import { wrappedKeysOf } from '../../analysis/secrets';
import type { CompileSettings, NodeInput } from '../../compiler/settings';
import type { OfflinePuppetDb } from '../../site/query';
import type { FleetData, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { discoveryWithCode } from './discovery-of';
import { openTree, type OpenedTree } from './trees';

/** What the project knows of a node, besides what its compile is given. Plain data. */
export interface AboutNode {
  readonly name: string;
  readonly factsSource: string;
  readonly hasRealFacts: boolean;
  /** Its classifier's saved output. */
  readonly classifiedIn: string | undefined;
  readonly mayBeEmpty: boolean;
  /** If it collects exports or runs a query, the other nodes are yet to be gathered. */
  readonly awaitsExports: boolean;
  readonly showSensitive: boolean;
}

/** A node that is ready to be compiled. */
export interface PreparedNode {
  readonly target: Target;
  readonly opened: OpenedTree;
  readonly node: NodeInput;
  readonly settings: CompileSettings;
  readonly about: AboutNode;
  /** Set once the fleet has settled. See `withLeewayChecked`. */
  readonly triesLeewayOf: OfflinePuppetDb | undefined;
  /** All that decides the compile, apart from the files and the clock. */
  readonly inputs: string;
}

/** `node web01` is listed by that name, and is the same machine as web01.example.com. */
function exportsSeenBy(node: string, { exports, exportsMissingFrom }: FleetData): FleetData {
  return exports
    ? { exportsMissingFrom, exports: exports.filter((each) => !node.startsWith(`${each.node}.`)) }
    : {};
}

/** Fails with `unknown-node` or `bad-facts`. */
export async function prepareTarget(target: Target, context: TaskContext): Promise<PreparedNode> {
  const opened = openTree(target.tree, context);
  const { tree, placements, pinProblems } = opened;
  const discovery = await discoveryWithCode(target, context);
  const { node, settings: found, factsSource, hasRealFacts } = discovery.target(target.node, target.madeUp);
  // A Puppetfile that is a program can name modules that no look at its text would find.
  const missing = placements.flatMap(({ pin, state }) => (state === 'missing' ? pin.name : []));
  const fleet = typeof target.fleet === 'object' ? target.fleet : {};
  const puppetDb =
    fleet.nodes && (await (await import('../exports/database-of')).puppetDbOf(fleet.nodes, fleet, context));
  const triesLeewayOf = fleet.round ? undefined : puppetDb;
  const settings: CompileSettings = {
    ...found,
    missingModules: [...new Set([...found.missingModules, ...missing])],
    secretKeys: wrappedKeysOf(tree, found),
    now: target.now,
    seed: target.now,
    ...exportsSeenBy(target.node, fleet),
    ...(puppetDb && { puppetDb }),
    ...target.adjust,
  };
  const about: AboutNode = {
    name: target.node,
    factsSource,
    hasRealFacts,
    classifiedIn: discovery.classifications.fileOf(target.node),
    mayBeEmpty: discovery.mayBeEmpty(target.node),
    awaitsExports: target.fleet === 'when-needed' && discovery.settings.collectExports !== false,
    showSensitive: target.showSensitive,
  };
  const notes = placements.flatMap(({ pin, note }) => (note ? [[note, pin.path, pin.place]] : []));
  const inputs = JSON.stringify([node, { ...settings, now: 0, seed: 0 }, notes, pinProblems, triesLeewayOf]);
  return { target, opened, node, settings, about, triesLeewayOf, inputs };
}
