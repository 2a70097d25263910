import { z } from 'zod';
import type { Basis } from '../basis';
import type { CatalogOutline, PuppetVersion, Report } from '../catalog';
import { nodeAt, path, request, revision } from './contract';

export interface CodebaseInfo {
  /** The folder, as the operating system spells it. */
  root: string;
  name: string;
  /** Null outside a git repository. `branch` is null on a detached head, `commit` before the first commit. */
  git: { branch: string | null; commit: string | null } | null;
  /** Why the folder is no longer watched. Changes on disk are then found late, by polling. */
  watchFailure?: string;
}

export interface RecentCodebase {
  root: string;
  name: string;
  /** Milliseconds since 1970. */
  openedAt: number;
  exists: boolean;
}

export interface Example {
  id: string;
  title: string;
  description: string;
}

export interface NodeList {
  puppet: PuppetVersion;
  nodes: string[];
}

export interface Revision {
  name: string;
  kind: 'branch' | 'remote' | 'tag';
  commit: string;
  subject: string;
  /** Milliseconds since 1970. */
  date: number;
  current: boolean;
}

export interface NodeProblems extends Pick<Report, 'diagnostics' | 'incomplete'> {
  elapsedMs: number;
}

export interface NodeOutline extends NodeProblems {
  catalog: CatalogOutline;
  /** Of this node alone. */
  basis: Basis;
  /** Puppet would not compile the node, and `catalog` is what was evaluated in spite of the errors. */
  partial: boolean;
}

export const codebaseRequests = {
  'welcome/list': request({}).returns<{ recent: RecentCodebase[]; examples: Example[] }>(),
  'welcome/forget': request({ root: path }).returns<null>(),
  /** `path` is a folder on the service's machine. Fails with `no-such-folder` or `no-puppet-code`. */
  'codebase/open': request({ path }).returns<CodebaseInfo>(),
  /** Opens the user's own copy of a bundled example, making it (and its branches) on first use. */
  'codebase/open-example': request({ id: z.string() }).returns<CodebaseInfo>(),
  'codebase/current': request({}).returns<CodebaseInfo | null>(),
  'codebase/close': request({}).returns<null>(),
  /** Newest first. Fails with `no-git` or `no-repository`. */
  'codebase/revisions': request({}).returns<Revision[]>(),
  /** Whatever the window wants back next time, for the user or for the open codebase; null if nothing is stored. */
  'state/read': request({ scope: z.enum(['user', 'codebase']), key: z.string() }).returns<unknown>(),
  'state/write': request({
    scope: z.enum(['user', 'codebase']),
    key: z.string(),
    value: z.unknown(),
  }).returns<null>(),
};

export const nodeRequests = {
  'codebase/nodes': request({ rev: revision.optional() }).returns<NodeList>(),
  /** The part of a compile that the window shows. The whole would hold up its thread on a large node. */
  'node/outline': request(nodeAt).returns<NodeOutline>(),
  /** The part that the user waits for after an edit. The rest then needs no second compile. */
  'node/problems': request(nodeAt).returns<NodeProblems>(),
};

export interface CodebaseEvents {
  /** Another codebase was opened, it was closed, its branch or commit moved, or watching it failed. */
  'codebase/changed': CodebaseInfo | null;
  /** Something that a compile may depend on has changed. */
  'inputs/changed': { cause: 'buffer' | 'disk' | 'settings' | 'modules' | 'exports' | 'revisions' };
  /** The changes have paused: ask again. */
  'inputs/settled': null;
}
