/** Pins, the local module repository, and where modules come from. */
export { checkRequirement, resolveDependencies, type Candidate } from './dependencies';
export { Installer } from './installer';
export { metadataOf, shortModuleName } from './metadata';
export { ModuleIndex } from './module-index';
export {
  describeSource,
  isCommitId,
  isFetchable,
  type GitSource,
  type FetchableSource,
  type Pin,
} from './pin';
export { withVersion, type RefKind } from './pins/edit-pins';
export { parsePlainPuppetfile } from './pins/puppetfile-syntax';
export { findPuppetfiles, readPins } from './pins/read-pins';
export { place, type Placement, type Site } from './placement';
export { DAY_MS, ModuleRepository } from './repository';
export { Downloader } from './sources/http';
export { differencesFrom } from './upstream';
export { VendoredArchives } from './vendored';
export { newestFirst, rangeOf, satisfies } from './versions';
