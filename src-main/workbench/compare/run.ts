import type { EditedFile, NodeDiff } from '../../../src-shared/diff/finding';
import type { Codebase } from '../codebase/codebase';
import { diagnosticOfStop } from '../compile/stops';
import type { RunOptions } from '../workers/runner';
import type { Plan } from './plan';

export interface CompareRun extends Pick<RunOptions, 'signal'> {
  salt?: string;
}

/** The nodes of both sides, unless some are named. */
export async function nodesToCompare(
  codebase: Codebase,
  plan: Plan,
  named: string[] = [],
): Promise<string[]> {
  return named.length > 0 ? [...new Set(named)] : codebase.run('compare/listNodes', plan);
}

/** Each node's result in turn, worked out in parallel. A node that runs into a limit is broken, and the rest go on. */
export function compareNodes(
  codebase: Codebase,
  plan: Plan,
  nodes: string[],
  { signal, salt }: CompareRun = {},
): AsyncGenerator<NodeDiff> {
  return codebase.each(nodes, async (node): Promise<NodeDiff> => {
    try {
      return await codebase.run('compare/compare', { plan, node, salt }, { signal, background: true });
    } catch (error) {
      const diagnostic = diagnosticOfStop(error);
      const key = `stopped ${diagnostic.code}`;
      const finding = { type: 'problem', kind: 'new', diagnostic, key, section: 'problems' } as const;
      return {
        node,
        status: 'broken',
        incomplete: true,
        findings: [{ ...finding, causes: [] }],
        ignored: 0,
        recompiled: true,
      };
    }
  });
}

export async function editedFilesOf(
  codebase: Codebase,
  { from, to }: Plan,
  { signal }: CompareRun = {},
): Promise<EditedFile[]> {
  if (from.catalog ?? to.catalog) return [];
  return codebase.run(
    'compare/editedFiles',
    { from: from.snapshot.tree, to: to.snapshot.tree },
    { signal, background: true },
  );
}
