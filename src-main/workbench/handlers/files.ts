import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { fileRequests } from '../../../src-shared/api/files';
import { FailureError } from '../../../src-shared/failure';
import { joinPath } from '../../source';
import type { Codebase } from '../../engine';
import type { PageHandlers } from './handler';
import { FolderWriter } from '../files/folder-writer';
import { keepBesideTrashed } from '../files/trashed-drafts';

const writerOf = ({ root }: Codebase): FolderWriter => new FolderWriter(root);

export const fileHandlers: PageHandlers<typeof fileRequests> = {
  'files/list': async ({ path, rev }, { codebase, signal }) => {
    const { tree } = await codebase.plainSnapshot(rev);
    return codebase.run('files/listDirectory', { tree, path: joinPath(path) }, { signal });
  },
  'files/all': async ({ rev }, { codebase, signal }) =>
    codebase.run('files/allFiles', await codebase.plainSnapshot(rev), { signal }),
  'files/read': async ({ path, rev }, { codebase, signal }) => {
    const tree = { ...(await codebase.plainSnapshot(rev)).tree, overlay: {} };
    const file = await codebase.run('files/readFile', { tree, path: joinPath(path) }, { signal });
    const isOwn = writerOf(codebase).canWrite(path) && existsSync(join(codebase.root, path));
    return { ...file, readOnly: rev !== undefined || !isOwn };
  },
  'files/search': async (query, { codebase, signal }) =>
    codebase.run('files/search', { ...query, tree: (await codebase.plainSnapshot()).tree }, { signal }),

  'files/save': ({ path, text, baseId, overwrite }, { codebase, workbench }) => {
    const contentId = writerOf(codebase).save(path, text, overwrite ? undefined : baseId);
    workbench.filesChanged([joinPath(path)]);
    workbench.drafts.dropSaved(joinPath(path), text);
    return { contentId };
  },
  'files/create': ({ path, kind }, { codebase, workbench }) => {
    writerOf(codebase).create(path, kind);
    workbench.filesChanged([joinPath(path)]);
    return null;
  },
  'files/rename': ({ from, to }, { codebase, workbench }) => {
    writerOf(codebase).rename(from, to);
    workbench.drafts.move(joinPath(from), joinPath(to));
    workbench.filesChanged([joinPath(from), joinPath(to)]);
    return null;
  },
  'files/delete': ({ path }, { codebase, workbench }) => {
    const keptAt = writerOf(codebase).trash(path, workbench.engine.home);
    workbench.filesChanged([joinPath(path)]);
    workbench.drafts.reload();
    const drafts = workbench.drafts.below(joinPath(path));
    keepBesideTrashed(drafts, joinPath(path), keptAt);
    workbench.drafts.discard(drafts.map(({ id }) => id));
    return { keptAt };
  },

  'drafts/set': ({ path, text, baseId, id = joinPath(path), replaces }, { codebase, workbench }) => {
    if (!writerOf(codebase).canWrite(path)) {
      throw new FailureError('outside', `'${path}' is not a file of the codebase, so it cannot be edited.`);
    }
    workbench.drafts.set({ id, path: joinPath(path), text, baseId }, replaces);
    return null;
  },
  'drafts/discard': ({ ids }, { workbench }) => {
    workbench.drafts.discard(ids);
    return null;
  },
  'drafts/list': ({ path }, { workbench: { drafts } }) => {
    drafts.reload();
    return drafts.list().filter((draft) => path === undefined || draft.path === joinPath(path));
  },
};
