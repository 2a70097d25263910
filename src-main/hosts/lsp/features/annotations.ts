/** What stands beside the code: values as inlay hints, and reach as lenses. */
import type * as Lsp from 'vscode-languageserver/node';
import type { Basis } from '../../../../src-shared/basis';
import type { OutlineItem, ReachOfName } from '../../../../src-shared/editor';
import { outcomeOf } from '../../../../src-shared/failure';
import { countOf } from '../../../../src-shared/wording';
import { COMMANDS } from '../protocol';
import type { OpenFile } from '../workspace';

export async function inlayHints(
  { codebase, document }: OpenFile,
  { range }: Lsp.InlayHintParams,
  signal: AbortSignal,
): Promise<Lsp.InlayHint[]> {
  const { path, lines } = document;
  const { node, outcome } = (await codebase.nodes.examine(path, signal)) ?? {};
  if (node === undefined || !outcome?.ok || !outcome.value.used) return [];
  const background = !codebase.nodes.compiledFor(path);
  const values = await codebase.service.call('editor/values', { path, node, background }, { signal });
  const verdicts = outcome.value.keys.map(({ range: { start }, label }) => ({
    line: start.line,
    text: label,
  }));
  return [...values, ...verdicts]
    .map(({ line, text }) => ({
      position: lines.endOf(line),
      label: text,
      tooltip: `On ${node}`,
      paddingLeft: true,
    }))
    .filter(({ position: { line } }) => range.start.line <= line && line <= range.end.line);
}

/** A node that did not compile may be reached too, so the count is then no more than a floor. */
function describeReach({ nodes, servedElsewhere }: ReachOfName, basis: Basis): string {
  const unknown = [...basis.failed, ...basis.notEvaluated].filter((node) => !nodes.includes(node));
  return [
    `Reaches ${nodes.length} of ${countOf(basis.nodes, 'node')}`,
    ...(servedElsewhere > 0
      ? [`${countOf(servedElsewhere, 'other gets', 'others get')} its value elsewhere`]
      : []),
    ...(unknown.length > 0 ? [`${unknown.length} more did not compile`] : []),
  ].join('; ');
}

export async function codeLenses(
  { codebase, document }: OpenFile,
  _: Lsp.CodeLensParams,
  signal: AbortSignal,
): Promise<Lsp.CodeLens[]> {
  const { uri, path } = document;
  const outlineNow = async (): Promise<OutlineItem[]> =>
    (await codebase.service.call('editor/structure', { path }, { signal })).outline.filter(
      ({ kind }) => kind === 'class' || kind === 'define' || kind === 'key',
    );
  if ((await outlineNow()).length === 0) return [];
  // The diagnostics come first, and counting would take the processor from them.
  await outcomeOf(() => codebase.nodes.examine(path, signal));
  const { names, basis } = await codebase.reachOf(path, signal);
  if (basis.nodes === 0) return [];
  const byName = new Map(names.map((each) => [`${each.kind} ${each.name}`, each]));
  return (await outlineNow()).flatMap(({ kind, name, nameRange }) => {
    const reach = byName.get(`${kind} ${name}`);
    if (!reach) return [];
    const command = {
      title: describeReach(reach, basis),
      command: COMMANDS.showReach,
      arguments: [uri, name],
    };
    return { range: document.lines.range(nameRange), command };
  });
}
