import type { CompiledText } from '../../../src-shared/api/local';
import type { Report } from '../../../src-shared/catalog';
import { isOwnStop } from '../../../src-shared/diagnostic';
import type { Codebase } from '../codebase';
import type { Snapshot, Target } from '../snapshot';
import { diagnosticOfStop } from './stops';

type Format = 'catalog' | 'report';

/** A node that runs into a limit, or has bad facts, fails alone. */
async function compileOne(codebase: Codebase, target: Target, format: Format): Promise<CompiledText> {
  try {
    return await codebase.run('compile/compileToText', { ...target, format }, { background: true });
  } catch (error) {
    const diagnostics = [diagnosticOfStop(error)];
    const incomplete = diagnostics.some(isOwnStop);
    const { puppet } = await codebase.nodes(target);
    const report: Report = {
      node: target.node,
      puppet,
      catalog: null,
      relationships: [],
      diagnostics,
      incomplete,
    };
    return {
      json: format === 'report' ? JSON.stringify(report) : undefined,
      errors: diagnostics,
      incomplete,
    };
  }
}

/** In parallel, and yields the results in order. */
export function compileNodes(
  codebase: Codebase,
  snapshot: Snapshot,
  nodes: readonly string[],
  format: Format,
): AsyncGenerator<CompiledText & { node: string }> {
  return codebase.each(nodes, async (node) => ({
    node,
    ...(await compileOne(codebase, { ...snapshot, node }, format)),
  }));
}
