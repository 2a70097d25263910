import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { fileRequests } from '../../../src-shared/api/files';
import { FailureError } from '../../../src-shared/failure';
import { joinPath } from '../../source';
import type { Codebase } from '../../engine';
import type { PageHandlers } from './handler';
import { FolderWriter } from '../files/folder-writer';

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
    workbench.drafts.discard(joinPath(path));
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
    for (const draft of workbench.drafts.below(joinPath(path))) workbench.drafts.discard(draft.path);
    workbench.filesChanged([joinPath(path)]);
    return { keptAt };
  },

  'drafts/set': ({ path, text, baseId }, { codebase, workbench }) => {
    if (!writerOf(codebase).canWrite(path)) {
      throw new FailureError('outside', `'${path}' is not a file of the codebase, so it cannot be edited.`);
    }
    workbench.drafts.set({ path: joinPath(path), text, baseId });
    return null;
  },
  'drafts/discard': ({ path }, { workbench }) => {
    workbench.drafts.discard(joinPath(path));
    return null;
  },
  'drafts/list': (_, { workbench }) => workbench.drafts.list(),
};
