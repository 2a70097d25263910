/** Finds the commits that are worth a compile, from git's objects alone. */
import { posix } from 'node:path';
import type { Footprint } from '../../analysis/questions';
import { stringOfBytes } from '../../source';
import { editsAlong, readBlobs, type EditedPath } from '../../source/git';

/** A part of a first-parent line. Its last commit is only there as the parent of the one before. */
export interface Stretch {
  top: string;
  /** Where the codebase lies in the repository. */
  folder: string;
  commits: string[];
}

/** To read more of one commit costs as much as to compile it. */
const MOST_FILES_READ = 200;

export function firstToTouch(footprint: Footprint, { top, folder, commits }: Stretch): number | undefined {
  const inCodebase = (edit: EditedPath): EditedPath =>
    folder === '' ? edit : { ...edit, path: posix.relative(`/${folder}`, `/${edit.path}`) };
  const all = editsAlong(top, commits).map((edits) => edits.map(inCodebase));
  const toRead = all.map((edits) => edits.filter(({ path }) => footprint.mayHavePartOf(path)));
  const certain = all.findIndex(
    (edits, index) =>
      edits.some(({ path }) => footprint.hasWhole(path)) || (toRead[index]?.length ?? 0) > MOST_FILES_READ,
  );
  const doubtful = certain < 0 ? toRead : toRead.slice(0, certain);
  const ids = new Set(doubtful.flat().flatMap(({ before, after }) => [before, after]));
  const blobs = new Map(ids.size > 0 ? readBlobs(top, [...ids]) : []);
  const textOf = (id: string): string => stringOfBytes(blobs.get(id) ?? new Uint8Array());
  const found = doubtful.findIndex((edits) =>
    edits.some(({ path, before, after }) => footprint.isEditedIn(path, textOf(before), textOf(after))),
  );
  return [found, certain].find((index) => index >= 0);
}
