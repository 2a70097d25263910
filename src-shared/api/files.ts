import { z } from 'zod';
import { path, request, revision } from './contract';

export interface FileEntry {
  name: string;
  kind: 'file' | 'directory';
}

export interface FileText {
  /** Without a byte order mark, and with the file's own line ends. */
  text: string;
  /** Names the bytes that were read. A save hands it back, so that a change on disk is noticed. */
  contentId: string;
  /** From a revision, the module repository or outside the codebase. */
  readOnly: boolean;
}

/** Unsaved text. Compiles see it in place of the file, and it survives a crash or a reload. */
export interface Draft {
  /** Names this version of the text. A file that two windows have edited apart has two drafts. */
  id: string;
  path: string;
  text: string;
  /** The `contentId` of the file when editing began; null if there was no file. */
  baseId: string | null;
}

export interface SearchMatch {
  path: string;
  line: number;
  column: number;
  length: number;
  /** The line, or the part of a long line that starts at `previewColumn`. */
  preview: string;
  previewColumn: number;
}

const rev = revision.optional();
const draftId = z.string().min(1);
const baseId = z.string().nullable();

const searchQuery = {
  query: z.string().min(1).max(1000),
  regex: z.boolean().optional(),
  matchCase: z.boolean().optional(),
  wholeWord: z.boolean().optional(),
};

export const fileRequests = {
  /** One directory, folders first; `''` is the root. */
  'files/list': request({ path, rev }).returns<FileEntry[]>(),
  /** Every file's path, for quick open. */
  'files/all': request({ rev }).returns<string[]>(),
  /** What is saved, never a draft. Fails with `no-such-file`, `binary-file` or `outside`. */
  'files/read': request({ path, rev }).returns<FileText>(),
  /**
   * Atomic; keeps encoding, line ends and mode, and drops drafts with this text. Fails with `changed-on-disk` if the
   * file is no longer `baseId`, unless `overwrite` is set.
   */
  'files/save': request({ path, text: z.string(), baseId, overwrite: z.boolean().optional() }).returns<{
    contentId: string;
  }>(),
  'files/create': request({ path, kind: z.enum(['file', 'directory']) }).returns<null>(),
  /** Drafts move with their files. */
  'files/rename': request({ from: path, to: path }).returns<null>(),
  /** Moves the file or folder to a trash folder under Catwalk's home, and says where. Its drafts go beside it. */
  'files/delete': request({ path }).returns<{ keptAt: string }>(),
  'files/search': request(searchQuery).returns<{ matches: SearchMatch[]; truncated: boolean }>(),
  /**
   * Takes effect before any later request, so there is no need to wait for its answer. It takes the place of the
   * drafts that it `replaces`, and of one with the same `id`, which by default is the path.
   */
  'drafts/set': request({
    id: draftId.optional(),
    path,
    text: z.string(),
    baseId,
    replaces: z.array(draftId).default([]),
  }).returns<null>(),
  'drafts/discard': request({ ids: z.array(draftId) }).returns<null>(),
  /** Of one file or of all, newest first, with those that other processes have stored. */
  'drafts/list': request({ path: path.optional() }).returns<Draft[]>(),
};

export interface FileEvents {
  /** These files or folders changed on disk, by Catwalk's hand or another's. */
  'files/changed': { paths: string[] };
  /** All the drafts that there are now. */
  'drafts/changed': Pick<Draft, 'id' | 'path'>[];
}
