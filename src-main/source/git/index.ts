/** Git repositories and revisions. The only code that starts git. */
export { readBlobs } from './blobs';
export {
  editsAlong,
  firstParentLine,
  mergedCommits,
  type CommitWithParents,
  type EditedPath,
} from './history';
export { Repository } from './repository';
export { revisionTree } from './revision-tree';
export { runGit, runGitSync, textOf, type GitArguments } from './run-git';
export { submodulePins } from './submodules';
export { objectFormatOf, type ObjectFormat } from './conversion';
export { requireUsableGit } from './version';
export { deployedWorkTree } from './work-tree';
