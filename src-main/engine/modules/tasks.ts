import { FailureError } from '../../../src-shared/failure';
import type * as Modules from '../../../src-shared/modules';
import { ModulePath } from '../../compiler/loading';
import {
  checkRequirement,
  DAY_MS,
  describeSource,
  differencesFrom,
  findPuppetfiles,
  metadataOf,
  ModuleIndex,
  ModuleRepository,
  withVersion,
  type Pin,
  type Placement,
  type RefKind,
} from '../../modules';
import { discoveryOf } from '../compile/discovery-of';
import { openTree, treeOf } from '../compile/trees';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

export interface ModuleSurvey extends Modules.ModuleList {
  /** With their whole addresses, which may hold passwords and so stay in the service. */
  pins: Pin[];
}

function pinInfoOf({ pin, record }: Placement): Modules.PinInfo {
  const resolved = record?.moving ? { to: record.resolved, at: record.at } : undefined;
  return { ...describeSource(pin.source), place: pin.place, resolved };
}

/** Every module that is pinned or lies on the module path, by name. */
export async function survey(snapshot: Snapshot, context: TaskContext): Promise<ModuleSurvey> {
  const { tree, placements, pinProblems } = openTree(snapshot.tree, context);
  const { modulePath } = (await discoveryOf(snapshot, context)).layout;
  const pinned = new Map(placements.map((placement) => [placement.pin.path, placement]));
  const onPath = new ModulePath(tree, modulePath, 'old').all();
  const others = placements
    .map(({ pin }) => pin)
    .filter((pin) => !onPath.some(({ path }) => path === pin.path));

  const found = [...onPath, ...others].map(({ name, path }) => ({ name, path, ...metadataOf(tree, path) }));
  const atHand = found.filter(({ path }) => pinned.get(path)?.state !== 'missing');
  const selection = new Map(atHand.toReversed().map((module) => [module.name, module]));
  const modules = found.map(({ name, path, slug, version, requirements }): Modules.ModuleInfo => {
    const placement = pinned.get(path);
    const source = placement?.pin.source;
    const shadow = onPath.find((module) => module.name === name && module.path !== path);
    return {
      name,
      path,
      version,
      slug: source?.kind === 'forge' ? source.slug : slug,
      state: placement?.state ?? 'committed',
      pin: placement && pinInfoOf(placement),
      note:
        placement?.note ?? (shadow && `${shadow.path} comes first on the module path, and is used instead.`),
      dependencies: requirements.map((requirement) => checkRequirement(requirement, selection)),
    };
  });
  return {
    modules: modules.sort((a, b) => a.name.localeCompare(b.name)),
    problems: [...pinProblems],
    pins: placements.filter(({ state }) => state !== 'committed').map(({ pin }) => pin),
  };
}

/** Undefined if there is no Puppetfile that can be edited by rule. `title` is a module's name, or its slug to add it. */
export function editPins(
  input: Snapshot & {
    changes: { title: string; version: string; kind?: RefKind | undefined }[];
    file?: string;
  },
  context: TaskContext,
): Modules.PinEdit | undefined {
  const tree = treeOf(input.tree, context);
  const path = findPuppetfiles(tree).find((file) => input.file === undefined || input.file.startsWith(file));
  const before = path && tree.readText(path);
  if (path === undefined || before === undefined) return undefined;
  let after: string | undefined = before;
  for (const { title, version, kind } of input.changes)
    after = after === undefined ? after : withVersion(after, title, version, kind);
  return after === undefined ? undefined : { path, before, after };
}

export function compareWithRelease(
  input: Snapshot & { path: string; slug: string; version: string },
  context: TaskContext,
): Modules.UpstreamDifference {
  const { path, slug, version } = input;
  const repository = new ModuleRepository(context.home);
  const record = repository.find({ kind: 'forge', slug, version });
  if (!record) throw new FailureError('not-stored', `${slug} ${version} is not in the module repository.`);
  return {
    slug,
    version,
    files: differencesFrom(repository.files(record.checksum), treeOf(input.tree, context), path),
  };
}

export function searchStored(
  { query }: { query: string },
  context: TaskContext,
): Promise<Modules.SearchResults['stored']> {
  return ModuleIndex.use(new ModuleRepository(context.home), (index) => index.search(query));
}

/** Removes the modules that nothing has used for `days`, and gives them. */
export async function prune(
  {
    days,
    dryRun,
  }: {
    days: number;
    dryRun?: boolean | undefined;
  },
  context: TaskContext,
): Promise<Modules.StoredModule[]> {
  const repository = new ModuleRepository(context.home);
  const unused = (await searchStored({ query: '' }, context)).filter(
    ({ lastUsed }) => days === 0 || lastUsed < Date.now() - days * DAY_MS,
  );
  if (dryRun) return unused;
  for (const { checksum } of unused) repository.remove(checksum);
  repository.tidy();
  return unused;
}
