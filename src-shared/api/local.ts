import type { z } from 'zod';
import type { Basis } from '../basis';
import type { Diagnostic, Edit, Fix, Place, Quotable, Ref, SharedDiagnostic } from '../diagnostic';
import type { InstallResult } from '../modules';
import type { CodebaseSettings } from '../settings';
import type { UpgradeFinding } from '../upgrade';
import type { CodebaseInfo } from './codebase';
import type { RequestSpec } from './contract';

type Local<Params, Result, Progress = never> = RequestSpec<z.ZodType<Params, Params>, Result, Progress>;

interface NodeAt {
  node: string;
  rev?: string | undefined;
}

interface NodesAt {
  nodes: string[];
  rev?: string | undefined;
}

export interface CompiledText {
  /** Undefined if a catalog was asked for and there is none. */
  json: string | undefined;
  errors: Diagnostic[];
  incomplete: boolean;
}

interface CheckOptions {
  fix: boolean;
  /** Also validate the codebase's own files. */
  files?: boolean;
  /** Leave out the problems that this revision has too. */
  since?: string | undefined;
}

export interface CheckReport {
  diagnostics: SharedDiagnostic[];
  /** The nodes of which something cannot be known offline. */
  incomplete: string[];
  basis: Basis;
}

export interface FixesMade {
  readonly applied: { readonly diagnostic: SharedDiagnostic; readonly fix: Fix }[];
  /** Fixes that were sound for one node, each with why it is not for all. */
  readonly refused: { readonly fix: Fix; readonly reason: string }[];
}

export interface ToQuote {
  places: readonly (Place & Quotable)[];
  /** The edits of each fix. */
  fixes: readonly (readonly Edit[])[];
}

/** Lines that edits replace, from `line` on. */
export interface Hunk {
  file: string;
  line: number;
  removed: string[];
  added: string[];
}

/** In the order of `ToQuote`, with secrets starred out. */
export interface Quoted {
  /** Undefined where a place is not quoted, as in a data file. */
  lines: (string | undefined)[];
  hunks: Hunk[][];
}

/**
 * Requests that only a caller in the same process can make. They have no schema, so a page cannot send them:
 * some read any path, or write files without a preview.
 */
export interface LocalRequests {
  /** Each node's result comes as progress, in order. A node that runs into a limit, or has bad facts, fails alone. */
  'compile/run': Local<NodesAt & { format: 'catalog' | 'report' }, null, CompiledText & { node: string }>;
  /** With `fix`, first writes the best checked fixes to the working tree, and tells of them as progress. */
  'check/run': Local<NodesAt & CheckOptions, CheckReport, FixesMade>;
  'codebase/info': Local<object, CodebaseInfo>;
  /** Where the codebase lies in its git repository, if in any, and the file that stands for it as a whole. */
  'codebase/location': Local<{ rev?: string | undefined }, { folder: string | undefined; mainFile: string }>;
  /** The user's own settings from the window, where they apply. */
  'codebase/stored-settings': Local<object, CodebaseSettings>;
  /** The commit that a revision names. */
  'codebase/commit': Local<{ rev: string }, string | undefined>;
  'explain/quote': Local<ToQuote & { rev?: string | undefined }, Quoted>;
  /** References as a user types them, spelt as the catalog does. Fails with `no-such-resource`. */
  'graph/resolve': Local<NodeAt & { references: string[] }, Ref[]>;
  /** Writes the findings' fixes to the working tree. Each file comes as progress once it is saved. */
  'upgrade/fix': Local<{ findings: UpgradeFinding[] }, null, { path: string }>;
  /** Stores the modules of an archive or a folder anywhere on this machine. */
  'modules/add': Local<{ path: string }, InstallResult[]>;
}
