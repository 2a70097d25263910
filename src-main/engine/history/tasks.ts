import { LRUCache } from 'lru-cache';
import { basisOf, type Basis } from '../../../src-shared/basis';
import type { Ref } from '../../../src-shared/diagnostic';
import type { TracedChange } from '../../../src-shared/diff/change';
import { FailureError } from '../../../src-shared/failure';
import type { Commit, HistoryEntry } from '../../../src-shared/questions/history';
import {
  ABSENT,
  changesBetween,
  excerptOf,
  Footprint,
  noSuchResource,
  secretParametersOf,
  type Excerpt,
} from '../../analysis/questions';
import { Mask } from '../../analysis/secrets';
import type { Compilation, Resource } from '../../compiler/model';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import type { Plan } from '../diff/plan-types';
import { isAbsence, sideOf } from '../diff/sides';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { firstToTouch, type Stretch } from './touching';

type About = Target & { ref: string };

export interface Newest {
  /** As the catalog spells it. Undefined if the node lacks it, and `absence` then says so. */
  ref?: Ref;
  absence?: string;
  /** Some of it comes from other nodes. */
  isCollected: boolean;
  basis: Basis;
}

export async function newest(input: About, context: TaskContext): Promise<Newest> {
  const { analysis } = await compileTarget(input, context);
  const { resources } = await excerptAt(input, context);
  const gaps = (await discoveryOf(input, context)).gapsAround([input.node]);
  return {
    ...(resources[0] ? { ref: resources[0].ref } : { absence: noSuchResource(input.ref, analysis).message }),
    isCollected: resources.some(isCollected),
    basis: basisOf([[input.node, await statusOfTarget(input, analysis, context)]], gaps),
  };
}

function isCollected({ declaration }: Resource): boolean {
  return (
    declaration.exporter !== undefined ||
    (declaration.container !== undefined && isCollected(declaration.container))
  );
}

async function excerptAt({ node, ref, ...snapshot }: About, context: TaskContext): Promise<Excerpt> {
  try {
    return excerptOf(await sideOf({ label: '', snapshot }, node, context), ref);
  } catch (error) {
    if (isAbsence(error)) return ABSENT;
    if (error instanceof FailureError && ['bad-facts', 'bad-settings'].includes(error.code))
      return { ...ABSENT, unknown: error.message };
    throw error;
  }
}

const footprints = (): LRUCache<string, Footprint> => new LRUCache({ max: 2 });

/** The position of the first commit of the stretch that touches what the resource is made from at the target. */
export async function firstThatMatters(
  { stretch, ...about }: About & { stretch: Stretch },
  context: TaskContext,
): Promise<number | undefined> {
  const [known, key] = [
    context.caches.of(footprints),
    JSON.stringify([about.tree, about.settings, about.node, about.ref]),
  ];
  let footprint = known.get(key);
  if (!footprint) {
    const { side, resources } = await excerptAt(about, context);
    footprint = new Footprint(about.ref, side.code, resources);
    known.set(key, footprint);
  }
  return firstToTouch(footprint, stretch);
}

export interface StepJob {
  plan: Plan;
  node: string;
  ref: string;
  /** The old side is the nothing before the first commit. */
  isFromNothing: boolean;
  /** The new side's. It comes back masked. */
  commit: Commit | null;
  secretLater: string[];
}

export interface Step {
  /** Why nothing is known of the resource on a side. */
  unknown: { from?: string | undefined; to?: string | undefined };
  wasPresent: boolean;
  isPartial: boolean;
  changes: TracedChange[];
  commit: Commit | null;
  secretParameters: string[];
}

export async function compare(job: StepJob, context: TaskContext): Promise<Step> {
  const { plan, node, ref, commit, secretLater } = job;
  // The walk goes backwards, so the compile that stays in the worker should be the older one.
  const to = await excerptAt({ ...plan.to.snapshot, node, ref }, context);
  const from = job.isFromNothing ? ABSENT : await excerptAt({ ...plan.from.snapshot, node, ref }, context);
  const isComparable = !from.unknown && !to.unknown && from.resources.length + to.resources.length > 0;
  const { showSensitive } = plan.to.snapshot;
  const changes = isComparable ? changesBetween(node, { from, to }, { showSensitive, secretLater }) : [];
  const compilations = [from, to].flatMap(({ side }) => side.code?.analysis.compilation ?? []);
  return {
    unknown: { from: from.unknown, to: to.unknown },
    wasPresent: from.resources.length > 0,
    isPartial: from.isPartial || to.isPartial,
    changes,
    // The old side first, so that a secret has the number in the message that it has in the changes.
    commit: showSensitive || changes.length === 0 ? commit : Mask.of(compilations).data(commit),
    secretParameters: [from, to].flatMap(secretParametersOf),
  };
}

const newestCompiles = (): LRUCache<string, Compilation> => new LRUCache({ max: 1 });

/** Gives the entry back without what is secret at the target, which older commits may have had in the open. */
export async function masked(
  { entry, ...target }: Target & { entry: HistoryEntry },
  context: TaskContext,
): Promise<HistoryEntry> {
  const [known, key] = [
    context.caches.of(newestCompiles),
    JSON.stringify([target.tree, target.settings, target.node]),
  ];
  const compilation = known.get(key) ?? (await compileTarget(target, context, { keep: false })).compilation;
  known.set(key, compilation);
  context.masking.addSecretsOf(compilation, target);
  return entry;
}
