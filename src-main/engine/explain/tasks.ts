import type { LookupAnswer } from '../../../src-shared/api/overview';
import type { DiagnosticAddress } from '../../../src-shared/api/explain';
import type { Fix, Ref } from '../../../src-shared/diagnostic';
import type {
  CollectorExplanation,
  OrderExplanation,
  ResourceExplanation,
  Simulation,
} from '../../../src-shared/explanation';
import { candidatesFor, checkedFixes, type Analysis, type Finding } from '../../analysis';
import {
  explainCollectors,
  explainOrder,
  explainResource,
  simulate,
  type Scenario,
} from '../../analysis/questions';
import { maskOf } from '../../analysis/secrets';
import { compileTarget } from '../compile/compile-target';
import { askNode, type NodeRecipe } from '../lasting/lasting';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { explainLookup } from './lookup';

const analysisOf = async (target: Target, context: TaskContext): Promise<Analysis> =>
  (await compileTarget(target, context)).analysis;

export const resource = async (
  input: Target & { ref: Ref },
  context: TaskContext,
): Promise<ResourceExplanation> =>
  explainResource(await analysisOf(input, context), input.ref, input.showSensitive);

export const order = async (
  input: Target & { first: Ref; second: Ref },
  context: TaskContext,
): Promise<OrderExplanation> => explainOrder(await analysisOf(input, context), input.first, input.second);

export const simulation = async (input: Target & Scenario, context: TaskContext): Promise<Simulation> =>
  simulate(await analysisOf(input, context), input);

export const collectors = async (target: Target, context: TaskContext): Promise<CollectorExplanation[]> =>
  explainCollectors(await analysisOf(target, context), target.showSensitive);

function findingAt(
  { code, message, file, line }: DiagnosticAddress,
  analysis: Analysis,
): Finding | undefined {
  const isShownAs = (text: string): boolean =>
    text === message || maskOf(analysis.compilation).text(text) === message;
  return analysis.findings.find(
    ({ diagnostic: each }) =>
      each.code === code && each.file === file && each.line === line && isShownAs(each.message),
  );
}

type AboutDiagnostic = Target & { diagnostic: DiagnosticAddress };

export async function fixable(input: AboutDiagnostic, context: TaskContext): Promise<boolean> {
  const analysis = await analysisOf(input, context);
  const finding = findingAt(input.diagnostic, analysis);
  return finding !== undefined && candidatesFor(finding.problem, analysis).length > 0;
}

const FIXES: NodeRecipe<Fix[], DiagnosticAddress> = {
  name: 'fixes',
  answer([{ analysis }], diagnostic) {
    const finding = findingAt(diagnostic, analysis);
    return finding ? checkedFixes(finding, analysis) : [];
  },
};

export const fixes = (input: AboutDiagnostic, context: TaskContext): Promise<Fix[]> =>
  askNode(FIXES, input, input.diagnostic, context);

export async function lookupKey(
  input: Target & { key: string; merge?: string | undefined },
  context: TaskContext,
): Promise<LookupAnswer> {
  return explainLookup((await compileTarget(input, context)).compilation, input);
}
