import { basisOf } from '../../../src-shared/basis';
import type { NodeCompilation, NodeList, NodeOutline, NodeProblems } from '../../../src-shared/api/codebase';
import { isError, type Diagnostic } from '../../../src-shared/diagnostic';
import { writeJson } from '../../../src-shared/json';
import { catalogOf, diagnosticsOf, isIncomplete, partialCatalogOf, toReport } from '../../analysis/report';
import { toOutline } from '../../compiler';
import type { Snapshot, Target } from '../snapshot';
import { masked } from '../workers/masking';
import { compileTarget } from './compile-target';
import { statusOfTarget } from './status';
import { discoveryOf, discoveryWithCode } from './discovery-of';

export async function listNodes(snapshot: Snapshot): Promise<NodeList> {
  const discovery = await discoveryWithCode(snapshot);
  return { puppet: discovery.puppet, nodes: discovery.nodeNames() };
}

export async function compileNode(target: Target): Promise<NodeCompilation> {
  const { analysis, elapsedMs } = await compileTarget(target);
  const { node, showSensitive } = target;
  const report = { ...toReport(analysis, { showSensitive }), node };
  const partialCatalog = partialCatalogOf(analysis, showSensitive);
  return { report, partialCatalog, elapsedMs };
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
  return { diagnostics: diagnosticsOf(analysis, 'none'), elapsedMs };
}

export interface CompiledText {
  /** Undefined if a catalog was asked for and there is none. */
  json: string | undefined;
  errors: Diagnostic[];
  incomplete: boolean;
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
