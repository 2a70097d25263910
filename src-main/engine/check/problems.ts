/** The problems of many nodes, each told once. */
import type { DiagnosticAddress } from '../../../src-shared/api/explain';
import type { NodeStatus } from '../../../src-shared/basis';
import { bySeverity, type Fix, type SharedDiagnostic } from '../../../src-shared/diagnostic';
import type { Codebase } from '../codebase';
import { diagnosticOfStop } from '../compile/stops';
import { statusOfStop } from '../fleet/basis';
import type { Snapshot } from '../snapshot';
import type { Diagnosis } from './tasks';

export type Survey = ReadonlyMap<string, Diagnosis>;

export const statusesOf = (survey: Survey): Map<string, NodeStatus> =>
  new Map([...survey].map(([node, { status }]) => [node, status]));

/** A node that runs into a limit, or has bad facts, fails alone. */
export async function surveyNodes(
  codebase: Codebase,
  snapshot: Snapshot,
  nodes: readonly string[],
): Promise<Survey> {
  const survey = new Map<string, Diagnosis>();
  const diagnose = (node: string): Promise<Diagnosis> =>
    codebase.run('check/diagnose', { ...snapshot, node }, { background: true }).catch((error: unknown) => ({
      diagnostics: [diagnosticOfStop(error)],
      keys: [diagnosticOfStop(error).code],
      status: statusOfStop(diagnosticOfStop(error)),
      incomplete: false,
      busyCollectors: [],
    }));
  for await (const [node, diagnosis] of codebase.each(
    nodes,
    async (node) => [node, await diagnose(node)] as const,
  ))
    survey.set(node, diagnosis);
  return survey;
}

export function sharedDiagnostics(survey: Survey): SharedDiagnostic[] {
  const busy = new Set([...survey.values()].flatMap(({ busyCollectors }) => busyCollectors));
  const shared = new Map<string, SharedDiagnostic>();
  for (const [node, { diagnostics }] of survey) {
    for (const diagnostic of diagnostics) {
      const { code, file, line, column, message } = diagnostic;
      // A collector that serves one node is not idle for matching nothing on another.
      if (code === 'empty-collector' && busy.has(`${file}:${line}:${column}`)) continue;
      const key = JSON.stringify([code, file, line, column, message]);
      if (!shared.get(key)?.nodes.push(node)) shared.set(key, { ...diagnostic, nodes: [node] });
    }
  }
  return [...shared.values()].sort(bySeverity);
}

export const addressOf = ({ code, message, file, line }: SharedDiagnostic): DiagnosticAddress => ({
  code,
  message,
  file,
  line,
});

/** A search that runs into a limit finds nothing; the problem itself is still reported. */
export function fixesOf(
  codebase: Codebase,
  snapshot: Snapshot,
  diagnostic: SharedDiagnostic,
): Promise<Fix[]> {
  const input = { ...snapshot, node: diagnostic.nodes[0] ?? '', diagnostic: addressOf(diagnostic) };
  return codebase.run('explain/fixes', input, { background: true }).catch((error: unknown) => {
    if (diagnosticOfStop(error).code === 'internal') throw error;
    return [];
  });
}

/** Each costs some compiles. Past this many, the rest stay marked as `fixable`. */
const MOST_FIXED = 25;

export async function withFixes(
  codebase: Codebase,
  snapshot: Snapshot,
  diagnostics: readonly SharedDiagnostic[],
): Promise<SharedDiagnostic[]> {
  const wanted = new Set(diagnostics.filter(({ fixable }) => fixable).slice(0, MOST_FIXED));
  const complete = async (diagnostic: SharedDiagnostic): Promise<SharedDiagnostic> =>
    wanted.has(diagnostic)
      ? { ...diagnostic, fixable: undefined, fixes: await fixesOf(codebase, snapshot, diagnostic) }
      : diagnostic;
  const results: SharedDiagnostic[] = [];
  for await (const result of codebase.each(diagnostics, complete)) results.push(result);
  return results;
}
