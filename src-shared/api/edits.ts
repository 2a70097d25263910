import { z } from 'zod';
import type { EditEffect } from '../edit-effect';
import { path, puppetVersion, request, revision } from './contract';
import { diagnostic } from './explain';
import type { NodesProgress } from './overview';

const position = z.object({ line: z.number().int().min(1), column: z.number().int().min(1) });

export const edit = z.object({
  file: path,
  start: position,
  end: position,
  text: z.string(),
  baseId: z.string().optional(),
});

/** Edits to the files as they are now, or their whole new texts, where null deletes a file. */
const proposal = z.union([
  z.object({ edits: z.array(edit) }),
  z.object({ files: z.record(path, z.string().nullable()) }),
]);

export type Proposal = z.infer<typeof proposal>;

/** The name of a class, a define, or a parameter of one. It stands in catalogs, but is nothing to an agent. */
const renamed = z.object({ from: z.string(), to: z.string(), parameterOf: z.string().optional() });

export type Renamed = z.infer<typeof renamed>;

/** A file as the editor would show it, without and with an edit. */
export interface PreviewedFile {
  path: string;
  before: string;
  after: string;
}

/** Edits that were made for another text fail with `changed-on-disk`. */
export const editsRequests = {
  'edits/preview': request({ proposal, rev: revision.optional() }).returns<PreviewedFile[]>(),
  /**
   * Compares the proposed tree with today's on every known node, and changes no file. `problem` is what it is meant
   * to fix, and `puppet` replaces the codebase's version on both sides.
   */
  'edits/effect': request({
    proposal,
    problem: diagnostic.optional(),
    renamed: renamed.optional(),
    /** Code may move between node definitions and new classes. */
    regroups: z.boolean().optional(),
    puppet: puppetVersion.optional(),
    rev: revision.optional(),
  }).returns<EditEffect, NodesProgress>(),
};
