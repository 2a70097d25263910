import type { Comparison, NodeDiff } from '../../../../src-shared/diff/finding';
import { summaryOf } from '../../../../src-shared/diff/wording';
import { writeJson } from '../../../../src-shared/json';
import { parseIgnoreRule } from '../../../analysis/diff/ignore-rules';
import { writeAtomically } from '../../../storage/atomic-write';
import type { Codebase } from '../../../workbench/codebase/codebase';
import { planComparison, type Plan } from '../../../workbench/compare/plan';
import { compareNodes, editedFilesOf, nodesToCompare } from '../../../workbench/compare/run';
import { openCodebase } from '../codebase-options';
import { defineCommand } from '../command';
import { DIFF_OPTIONS, requestOf, sharder, type DiffOptions } from '../diff-options';
import { note, paint, print, printJson } from '../output';

const DIFF_EXIT = { same: 0, broken: 1, changed: 2, incomplete: 3 };

function exitStatusOf(nodes: NodeDiff[]): number {
  if (nodes.some(({ status }) => status === 'broken' || status === 'still-broken')) return DIFF_EXIT.broken;
  if (nodes.some(({ status }) => status !== 'unchanged')) return DIFF_EXIT.changed;
  return nodes.some(({ incomplete }) => incomplete) ? DIFF_EXIT.incomplete : DIFF_EXIT.same;
}

/** Gathers the results, counting them on a terminal as they come. */
async function gather<Result>(results: AsyncIterable<Result>, total: number): Promise<Result[]> {
  const gathered: Result[] = [];
  const show = (text: string): unknown => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  try {
    for await (const result of results) show(`Compared ${gathered.push(result)} of ${total} nodes`);
  } finally {
    show('');
  }
  return gathered;
}

async function report(comparison: Comparison, { format, verbose, output }: DiffOptions): Promise<string> {
  switch (format) {
    case 'json':
      return (await import('../../../../src-shared/diff/reports/json')).writeDiffJson(comparison);
    case 'markdown':
      return (await import('../../../../src-shared/diff/reports/markdown')).writeDiffMarkdown(comparison);
    case 'html':
      return (await import('../../../../src-shared/diff/reports/html')).writeDiffHtml(comparison);
    default: {
      const { writeDiffText } = await import('../../../../src-shared/diff/reports/text');
      return writeDiffText(comparison, output === undefined ? paint : (_, text) => text, verbose);
    }
  }
}

/** One line for each node. That format has no place for a problem, so those go to standard error. */
async function asOctocatalog(
  codebase: Codebase,
  plan: Plan,
  nodes: string[],
): Promise<{ diffs: NodeDiff[]; text: string }> {
  const work = codebase.each(nodes, (node) =>
    codebase.run('compare/compareAsOctocatalog', { plan, node }, { background: true }),
  );
  const results = await gather(work, nodes.length);
  const lines = results.map(({ diff: { node, status, incomplete, findings }, entries }) => {
    for (const problem of findings.filter(({ type }) => type === 'problem'))
      note(`${node}: ${summaryOf(problem)}`);
    const header = `diff ${plan.from.label}/${node} ${plan.to.label}/${node}`;
    return writeJson({ diff: entries, header, node, status, incomplete });
  });
  return { diffs: results.map(({ diff }) => diff), text: lines.join('\n') };
}

async function asReport(
  codebase: Codebase,
  plan: Plan,
  nodes: string[],
  options: DiffOptions,
): Promise<{ diffs: NodeDiff[]; text: string }> {
  const diffs = await gather(compareNodes(codebase, plan, nodes), nodes.length);
  const editedFiles = await editedFilesOf(codebase, plan);
  return {
    diffs,
    text: await report({ from: plan.from.label, to: plan.to.label, nodes: diffs, editedFiles }, options),
  };
}

export const command = defineCommand({
  args: ['DIR'],
  details:
    'Exit status: 1 a node is broken; 2 a node is changed or fixed; 3 no difference was found, but a node is\n' +
    'incomplete; 0 no differences.',
  options: DIFF_OPTIONS,
  async run([dir], options) {
    const request = requestOf(options);
    const shareOf = sharder(options.shard);
    request.ignoring?.rules.forEach(parseIgnoreRule);
    const codebase = openCodebase(dir, { ...options, facts: options.facts ?? options['fact-file'] });
    const plan = await planComparison(codebase, request);
    const nodes = shareOf(await nodesToCompare(codebase, plan, request.nodes));
    const { diffs, text } = await (options.format === 'octocatalog' ? asOctocatalog : asReport)(
      codebase,
      plan,
      nodes,
      options,
    );

    if (options.output !== undefined) writeAtomically(options.output, `${text.trimEnd()}\n`);
    else if (options.format === 'json' || options.format === 'octocatalog') await printJson(text);
    else print(text.trimEnd());
    return exitStatusOf(diffs);
  },
});
