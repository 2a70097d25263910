import type { NodeStatus } from '../../../src-shared/basis';
import type { Diagnostic, Fix, Ref } from '../../../src-shared/diagnostic';
import type {
  CollectorExplanation,
  OrderExplanation,
  ResourceExplanation,
  Simulation,
} from '../../../src-shared/explanation';
import type { Analysis } from '../../analysis/analyse';
import { checkedFixes } from '../../analysis/fixes/check';
import { explainCollectors } from '../../analysis/questions/collectors';
import { explainOrder } from '../../analysis/questions/order';
import { explainResource } from '../../analysis/questions/resource';
import { type Scenario, simulate } from '../../analysis/questions/simulate';
import { diagnosticsOf, isIncomplete } from '../../analysis/report';
import { maskOf } from '../../analysis/secrets/mask';
import { placeOf } from '../../language/span';
import { compileTarget } from '../compile/compile-target';
import { statusOfTarget } from '../compile/status';
import { treeOf } from '../compile/trees';
import type { Snapshot, Target } from '../snapshot';

const analysisOf = async (target: Target): Promise<Analysis> => (await compileTarget(target)).analysis;

export const resource = async (input: Target & { ref: Ref }): Promise<ResourceExplanation> =>
  explainResource(await analysisOf(input), input.ref, input.showSensitive);

export const order = async (input: Target & { first: Ref; second: Ref }): Promise<OrderExplanation> =>
  explainOrder(await analysisOf(input), input.first, input.second);

export const simulation = async (input: Target & Scenario): Promise<Simulation> =>
  simulate(await analysisOf(input), input);

export const collectors = async (target: Target): Promise<CollectorExplanation[]> =>
  explainCollectors(await analysisOf(target), target.showSensitive);

export async function fixes(
  input: Target & { diagnostic: Pick<Diagnostic, 'code' | 'message' | 'file' | 'line'> },
): Promise<Fix[]> {
  const analysis = await analysisOf(input);
  const { code, message, file, line } = input.diagnostic;
  const isShownAs = (text: string): boolean =>
    text === message || maskOf(analysis.compilation).text(text) === message;
  const finding = analysis.findings.find(
    ({ diagnostic: each }) =>
      each.code === code && isShownAs(each.message) && each.file === file && each.line === line,
  );
  return finding ? checkedFixes(finding, analysis) : [];
}

export interface Diagnosis {
  diagnostics: Diagnostic[];
  status: NodeStatus;
  incomplete: boolean;
  /** In the catalog, or in as much of it as there is. */
  resources: Ref[];
  /** Each collector that matched something, as `file:line:column`. */
  busyCollectors: string[];
}

export async function diagnose(target: Target): Promise<Diagnosis> {
  const analysis = await analysisOf(target);
  const busy = analysis.compilation.history.collections.flatMap(({ syntax, matched }) =>
    syntax && matched.size > 0 ? [placeOf(syntax)] : [],
  );
  return {
    diagnostics: diagnosticsOf(analysis, 'none'),
    status: await statusOfTarget(target, analysis),
    incomplete: isIncomplete(analysis),
    resources: analysis.graph.nodes.map(({ ref }) => ref),
    busyCollectors: [...new Set(busy.map(({ file, line, column }) => `${file}:${line}:${column}`))],
  };
}

/** The files that exist, each with its text and content id. */
export function sources({
  tree: spec,
  files,
}: Snapshot & { files: string[] }): Record<string, { text: string; id: string }> {
  const tree = treeOf(spec);
  return Object.fromEntries(
    files.flatMap((file) => {
      const [text, id] = [tree.readText(file), tree.contentId(file)];
      return text === undefined || id === undefined ? [] : [[file, { text, id }]];
    }),
  );
}
