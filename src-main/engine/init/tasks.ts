import type { KnownNode } from '../../../src-shared/discovery';
import {
  LIKELY_HIERA_FILE,
  type JsonObject,
  type MadeUp,
  type MadeUpRules,
  type TeamSettings,
} from '../../../src-shared/settings';
import { layoutFrom, likelyHieraConfig } from '../../project';
import { attempt as unlessItFails } from '../../storage/disk-errors';
import { discoveryWithCode } from '../compile/discovery-of';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { stubsForImports } from './absent-imports';
import { evidenceOf } from './evidence';
import type { Change } from './guess';
import { otherRules, rulesInUse } from './rules';
import { candidateRoles, commonFacts, roleInName, startingPlatforms } from './starts';

export { planFile } from './proposal';
export { tryNode } from './try-node';

export interface Start extends Pick<KnownNode, 'name' | 'origin'> {
  readonly roleClass: string | undefined;
  /** Where it has a preset that is only a guess: the facts that its name or the tests speak for, the likeliest first. */
  readonly platforms: readonly string[];
  readonly hasSavedFacts: boolean;
  /** What gives it the role that its name speaks for. */
  readonly role: readonly Change[];
  /** It stands for a role alone, where a real machine would get `node default` too. */
  readonly skipsDefault: boolean;
}

export interface Outset {
  readonly nodes: readonly Start[];
  readonly madeUp: MadeUp;
  /** Roles that may get a node, if none turns out to have them. */
  readonly roles: readonly string[];
  /** The site's own facts, where its tests agree on them. */
  readonly facts: JsonObject;
  /** The files of test set-ups that were read. */
  readonly sources: readonly string[];
  /** Those that the codebase declares, and that are not installed. */
  readonly missingModules: readonly string[];
  readonly otherRules: readonly MadeUpRules[];
  readonly rulesInUse: ReturnType<typeof rulesInUse>;
}

export const guessesSoFar = async (snapshot: Snapshot, context: TaskContext): Promise<MadeUp> =>
  (await discoveryWithCode(snapshot, context)).settings.madeUp ?? {};

export const guessAtImports = async (snapshot: Snapshot, context: TaskContext): Promise<JsonObject> =>
  stubsForImports(await discoveryWithCode(snapshot, context));

/** A hiera.yaml for a codebase that has data and no way to it, with all the guesses that there are then. */
export async function guessAtHiera(
  snapshot: Snapshot,
  context: TaskContext,
): Promise<{ path: string; text: string; madeUp: MadeUp } | undefined> {
  const discovery = await discoveryWithCode(snapshot, context);
  const { tree, settings } = discovery;
  const path = LIKELY_HIERA_FILE;
  const isOpen = (settings.hieraConfig ?? settings.madeUp?.hieraConfig) === undefined && !tree.kind(path);
  const text = isOpen ? likelyHieraConfig(discovery) : undefined;
  return text === undefined ? undefined : { path, text, madeUp: { ...settings.madeUp, hieraConfig: path } };
}

/** What the tests say of the layout, where detection and the settings leave it open. */
export async function layoutSettings(snapshot: Snapshot, context: TaskContext): Promise<TeamSettings> {
  const discovery = await discoveryWithCode(snapshot, context);
  const found = layoutFrom(discovery.tree, discovery.layout, evidenceOf(discovery, context).tests());
  return Object.fromEntries(Object.entries(found).filter(([name]) => !(name in discovery.settings)));
}

export async function outset(snapshot: Snapshot, context: TaskContext): Promise<Outset> {
  const discovery = await discoveryWithCode(snapshot, context);
  const tests = evidenceOf(discovery, context).tests();
  const hasDefault = discovery.nodes().some(({ origin, place }) => origin === 'default' && place.file);
  const isRoleAlone = (name: string): boolean =>
    discovery.roleClassOf(name) !== undefined &&
    !!unlessItFails(() => discovery.target(name).node.ignoreNodeDefinitions);
  return {
    nodes: discovery.nodes().map(({ name, origin }) => ({
      name,
      origin,
      roleClass: discovery.roleClassOf(name),
      role: roleInName(discovery, { name, origin }),
      hasSavedFacts: origin === 'facts',
      skipsDefault: hasDefault && isRoleAlone(name),
      platforms: origin === 'facts' ? [] : startingPlatforms(discovery, tests, name),
    })),
    madeUp: discovery.settings.madeUp ?? {},
    roles: candidateRoles(discovery),
    missingModules: discovery.layout.missingModules.filter(
      (name) => !discovery.settings.absentModules?.includes(name),
    ),
    otherRules: otherRules(discovery),
    rulesInUse: rulesInUse(discovery),
    facts: commonFacts(evidenceOf(discovery, context)),
    sources: tests.setUps
      .filter(({ file, ...said }) => Object.values(said).some((each) => each && Object.keys(each).length > 0))
      .map(({ file }) => file),
  };
}
