/** Read-only trees of files, and their bytes as text. */
export { byContent } from './by-content';
export { Caches } from './caches';
export { contentIdOf } from './content';
export { withSlashes } from './disk-volume';
export { folderTree, realPathOf } from './folder-tree';
export { parseIni, submodulePaths, type IniSections } from './ini';
export { Links } from './links';
export { MemoryTree } from './memory-tree';
export { MountedTree } from './mounted-tree';
export { OverlayTree, type Overlay } from './overlay-tree';
export { baseName, childOf, isAbsolutePath, joinPath, leavesRoot, parentOf, pathWithin } from './paths';
export { RecordingTree, stillValid, type ReadSet } from './recording-tree';
export { decodeText, encodeText, markedText, savedText } from './saved-text';
export { versionOf, type Entry, type EntryKind, type Obstacle, type SourceTree } from './source-tree';
export { SubTree } from './sub-tree';
export {
  BYTE_ORDER_MARK,
  bytesOfString,
  hasUtf16Mark,
  invalidByteAt,
  stringOfBytes,
  whyNotUtf8,
  withoutMark,
} from './text';
export { VersionCache } from './version-cache';
export { filesBelow, filesBelowWithoutLinks } from './walk';
