import { z } from 'zod';
import { path, request } from './contract';
import { edit } from './edits';

/** Puppet's reading of a file. Null where there is no file. */
const textVersions = z.object({ before: z.string().nullable(), after: z.string().nullable() });

const proposedFile = z.object({
  path,
  movesTo: path.optional(),
  /** As the window has it, with any unsaved text. */
  shown: textVersions,
  /** On disk. Without this the disk is left alone. Where `shown` differs, that becomes unsaved text. */
  saved: textVersions.optional(),
});

export type TextVersions = z.infer<typeof textVersions>;
export type ProposedFile = z.infer<typeof proposedFile>;

export interface Applied {
  isSaved: boolean;
  /** Given to `apply/files`, this takes it all back. */
  undo: { files: ProposedFile[]; emptied: string[] };
}

/** Each changes all of its files or none. They fail with `changed-on-disk` or `write-failed`, naming the file. */
export const applyRequests = {
  /** The `emptied` folders are removed if nothing is left in them. */
  'apply/files': request({
    files: z.array(proposedFile),
    emptied: z.array(path).default([]),
  }).returns<Applied>(),
  /** Saves the edits. If any text is unsaved they were checked together with that, and so stay unsaved too. */
  'apply/edits': request({ edits: z.array(edit) }).returns<Applied>(),
};
