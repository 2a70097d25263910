import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../src-shared/failure';
import type { ModuleState } from '../../src-shared/modules';
import { parentOf, SubTree, type SourceTree } from '../source';
import { deployedFit } from './deployed';
import { metadataOf } from './metadata';
import { describeSource, isFetchable, type Pin } from './pin';
import type { ModuleRepository, PinRecord } from './repository';
import type { VendoredArchives } from './vendored';

/** Which copy of a module serves a pin. */
export interface Placement {
  pin: Pin;
  state: ModuleState;
  /** To be mounted at the pin's path. Absent if the codebase has the files there already, or nobody has them. */
  files?: SourceTree;
  record?: PinRecord;
  note?: string;
  /** The files in use are known not to be those that are pinned. */
  stale?: true;
}

/** One side of a comparison, and the checkout around it. */
export interface Site {
  root: string;
  /** This side's own files. */
  tree: SourceTree;
  archives: VendoredArchives;
  isWorkingTree: boolean;
  /** Let the nearest stored release stand in for a pinned one that is absent. */
  takesNearest?: boolean | undefined;
  disk: SourceTree;
  /** The working tree's pins, which is what a deployed folder was most likely made from. */
  diskPins(): readonly Pin[];
  /** Whether git tracks that folder of the working tree. */
  isTracked(path: string): boolean;
}

const holdsFiles = (tree: SourceTree, path: string): boolean => (tree.list(path)?.length ?? 0) > 0;

function mismatchOf(disk: SourceTree, { path, source }: Pin): string {
  const { version } = metadataOf(disk, path);
  return `The deployed ${path}${version ? ` (${version})` : ''} is not the pinned ${describeSource(source).wanted}`;
}

/** The folder is the user's to see and edit, so it is used unless it is known to be wrong and the right one is at hand. */
function inWorkingTree(pin: Pin, site: Site, pinned: Placement | undefined): Placement {
  if (deployedFit(site.tree, site.root, pin) !== 'differs') return { pin, state: 'deployed' };
  const mismatch = mismatchOf(site.tree, pin);
  return pinned
    ? { ...pinned, note: `${mismatch}, so the ${pinned.state} module is used.` }
    : { pin, state: 'deployed', stale: true, note: `${mismatch}. It is used until that has been fetched.` };
}

/** The working tree's folder stands in for a revision's module only if it can be taken for the same thing. */
function borrowed(pin: Pin, site: Site): Placement {
  const { disk } = site;
  if (!holdsFiles(disk, pin.path) || site.isTracked(pin.path)) return { pin, state: 'missing' };
  const fit = deployedFit(disk, site.root, pin);
  const isPinnedAlike = (): boolean =>
    site.diskPins().some(({ path, source }) => path === pin.path && isDeepStrictEqual(source, pin.source));
  if (fit === 'fits' || (fit === 'unknown' && isPinnedAlike())) {
    return { pin, state: 'deployed', files: new SubTree(disk, pin.path) };
  }
  const why =
    fit === 'differs' ? mismatchOf(disk, pin) : `The deployed ${pin.path} may not be what this revision pins`;
  return { pin, state: 'missing', note: `${why}, so it is not used.` };
}

/** Undefined if the codebase has no archive for the pin. */
function vendored(pin: Pin, { archives }: Site): Placement | undefined {
  const archive = archives.find(pin.source, parentOf(pin.place.file ?? ''));
  if (archive === undefined) return undefined;
  try {
    return { pin, state: 'vendored', files: archives.open(archive, pin.source) };
  } catch (error) {
    return { pin, state: 'missing', note: `${archive} is not used. ${messageOf(error)}` };
  }
}

function fromRepository(pin: Pin, repository: ModuleRepository): Placement | undefined {
  const record = isFetchable(pin.source) ? repository.find(pin.source) : undefined;
  if (!record) return undefined;
  repository.markUsed(record.checksum);
  return { pin, state: 'stored', record, files: repository.files(record.checksum) };
}

function withNearest(missing: Placement, { takesNearest }: Site, repository: ModuleRepository): Placement {
  const { pin, note } = missing;
  const record = pin.source.kind === 'forge' ? repository.nearest(pin.source) : undefined;
  if (!record) return missing;
  const absence = `${pin.name} ${describeSource(pin.source).wanted} is not stored`;
  if (!takesNearest) {
    const offer = `${absence}, but ${record.resolved} is. To use that meanwhile, pass --nearest-modules or choose it in the settings.`;
    return { ...missing, note: note ? `${note} ${offer}` : offer };
  }
  repository.markUsed(record.checksum);
  const files = repository.files(record.checksum);
  return {
    pin,
    state: 'stored',
    record,
    files,
    stale: true,
    note: `${absence}, so ${record.resolved} stands in for it.`,
  };
}

export function place(pin: Pin, site: Site, repository: ModuleRepository): Placement {
  const { path, source } = pin;
  const isHere = holdsFiles(site.tree, path);
  if (isHere && (!site.isWorkingTree || source.kind === 'local' || site.isTracked(path)))
    return { pin, state: 'committed' };
  if (source.kind === 'local') {
    return source.folder !== undefined && holdsFiles(site.tree, source.folder)
      ? { pin, state: 'committed', files: new SubTree(site.tree, source.folder) }
      : { pin, state: 'missing', note: `It is pinned as local, but there is no ${source.folder ?? path}.` };
  }

  const packaged = vendored(pin, site);
  const pinned = packaged?.files ? packaged : fromRepository(pin, repository);
  const placement = isHere ? inWorkingTree(pin, site, pinned) : (pinned ?? packaged ?? borrowed(pin, site));
  if (placement.state !== 'missing') return placement;
  if (source.kind !== 'unsupported') return withNearest(placement, site, repository);
  return { ...placement, note: `Catwalk does not fetch from ${source.what}. Put a copy at ${path}.` };
}
