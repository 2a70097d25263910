import { basisOf } from '../../../src-shared/basis';
import type { NodeList, NodeOutline, NodeProblems } from '../../../src-shared/api/codebase';
import type { CompiledText } from '../../../src-shared/api/local';
import { isError } from '../../../src-shared/diagnostic';
import { writeJson } from '../../../src-shared/json';
import { toOutline } from '../../compiler';
import { catalogOf, diagnosticsOf, isIncomplete, toReport } from '../../analysis/report';
import type { Snapshot, Target } from '../snapshot';
import { masked } from '../workers/masking';
import { compileTarget } from './compile-target';
import { statusOfTarget } from './status';
import { discoveryOf, discoveryWithCode } from './discovery-of';

export async function listNodes(snapshot: Snapshot): Promise<NodeList> {
  const discovery = await discoveryWithCode(snapshot);
  return { puppet: discovery.puppet, nodes: discovery.nodeNames() };
}

export async function outlineNode(target: Target): Promise<NodeOutline> {
  const { analysis, elapsedMs } = await compileTarget(target);
  const gaps = (await discoveryOf(target)).gapsAround([target.node]);
  return {
    basis: basisOf([[target.node, await statusOfTarget(target, analysis)]], gaps),
    catalog: toOutline(analysis.compilation),
    partial: !analysis.compiles,
    incomplete: isIncomplete(analysis),
    diagnostics: diagnosticsOf(analysis, 'none'),
    elapsedMs,
  };
}

export async function findProblems(target: Target): Promise<NodeProblems> {
  const { analysis, elapsedMs } = await compileTarget(target);
  return { diagnostics: diagnosticsOf(analysis, 'none'), incomplete: isIncomplete(analysis), elapsedMs };
}

/** Writes the JSON here, because one string leaves a worker far faster than a catalog's objects do. */
export async function compileToText(input: Target & { format: 'catalog' | 'report' }): Promise<CompiledText> {
  const { node, format, showSensitive } = input;
  const { analysis } = await compileTarget(input, { keep: false });
  const document =
    format === 'report'
      ? { ...toReport(analysis, { showSensitive, fixes: 'errors' }), node }
      : analysis.compiles && catalogOf(analysis, showSensitive);
  const shown = masked({ document, errors: analysis.diagnostics.filter(isError) });
  return {
    json: shown.document ? writeJson(shown.document) : undefined,
    errors: shown.errors,
    incomplete: isIncomplete(analysis),
  };
}
