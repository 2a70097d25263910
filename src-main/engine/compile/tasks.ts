import { basisOf } from '../../../src-shared/basis';
import type { NodeList, NodeOutline, NodeProblems } from '../../../src-shared/api/codebase';
import type { CompiledText } from '../../../src-shared/api/local';
import { writeOrderedJson } from '../../../src-shared/json';
import { toOutline } from '../../compiler';
import { catalogOf, diagnosticsOf, errorsOf, isIncomplete, toReport } from '../../analysis';
import type { Dialect } from '../../compiler/settings';
import { toOrderedJson } from '../../values';
import type { Snapshot, Target } from '../snapshot';
import { stopIfCancelled, type TaskContext } from '../workers/task-context';
import { compileTarget } from './compile-target';
import { statusOfTarget } from './status';
import { discoveryOf, discoveryWithCode } from './discovery-of';

export async function listNodes(snapshot: Snapshot, context: TaskContext): Promise<NodeList> {
  const discovery = await discoveryWithCode(snapshot, context);
  return { puppet: discovery.puppet, nodes: discovery.nodeNames() };
}

export async function outlineNode(target: Target, context: TaskContext): Promise<NodeOutline> {
  const { analysis, elapsedMs } = await compileTarget(target, context);
  const gaps = (await discoveryOf(target, context)).gapsAround([target.node]);
  return {
    basis: basisOf([[target.node, await statusOfTarget(target, analysis, context)]], gaps),
    catalog: toOutline(analysis.compilation),
    partial: !analysis.compiles,
    incomplete: isIncomplete(analysis),
    diagnostics: diagnosticsOf(analysis),
    elapsedMs,
  };
}

export async function findProblems(target: Target, context: TaskContext): Promise<NodeProblems> {
  const { analysis, elapsedMs } = await compileTarget(target, context);
  // These stages together take longer than the compile, and the next key should not wait for them.
  const incomplete = isIncomplete(analysis);
  stopIfCancelled(context);
  const diagnostics = diagnosticsOf(analysis);
  stopIfCancelled(context);
  // With no problem to tell of, no secret has to be followed.
  return { diagnostics: context.masking.apply(diagnostics), incomplete, elapsedMs };
}

/** Puppet 5 has other names for the fields of a Sensitive value. Inside a string the quotes are escaped. */
const withTagsOf = ({ catalogValues }: Dialect, json: string): string =>
  catalogValues === 'plain-or-secret'
    ? json.replaceAll(
        '{"__ptype":"Sensitive","__pvalue":',
        '{"__pcore_type__":"Sensitive","__pcore_value__":',
      )
    : json;

/** Writes the JSON here, because one string leaves a worker far faster than a catalog's objects do. */
export async function compileToText(
  input: Target & { format: 'catalog' | 'report' },
  context: TaskContext,
): Promise<CompiledText> {
  const { node, format, showSensitive } = input;
  const { analysis } = await compileTarget(input, context, { keep: false });
  const document =
    format === 'report'
      ? { ...toReport(analysis, { showSensitive, fixes: 'errors', write: toOrderedJson }), node }
      : analysis.compiles && catalogOf(analysis, showSensitive, toOrderedJson);
  const shown = context.masking.apply({ document, errors: errorsOf(analysis) });
  return {
    json: shown.document
      ? withTagsOf(analysis.compilation.dialect, writeOrderedJson(shown.document))
      : undefined,
    errors: shown.errors,
    incomplete: isIncomplete(analysis),
  };
}
