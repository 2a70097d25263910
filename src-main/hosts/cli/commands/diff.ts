import type { Comparison, NodeDiff } from '../../../../src-shared/diff/finding';
import { summaryOf } from '../../../../src-shared/diff/wording';
import { writeJson } from '../../../../src-shared/json';
import { parseIgnoreRule } from '../../../analysis/diff/ignore-rules';
import { writeAtomically } from '../../../storage/atomic-write';
import type { Codebase } from '../../../workbench/codebase/codebase';
import { planComparison, type Plan } from '../../../workbench/compare/plan';
import { nodesToCompare, runComparison } from '../../../workbench/compare/run';
import { openCodebase } from '../codebase-options';
import { defineCommand } from '../command';
import { DIFF_OPTIONS, requestOf, sharder, type DiffOptions } from '../diff-options';
import { note, paint, print, printJson } from '../output';

const DIFF_EXIT = { same: 0, broken: 1, changed: 2, incomplete: 3 };

function exitStatusOf(nodes: NodeDiff[]): number {
  if (nodes.some(({ status }) => status === 'broken' || status === 'still-broken')) return DIFF_EXIT.broken;
  if (nodes.some(({ status }) => status === 'changed' || status === 'fixed')) return DIFF_EXIT.changed;
  return nodes.some(({ incomplete }) => incomplete) ? DIFF_EXIT.incomplete : DIFF_EXIT.same;
}

/** Counts the nodes on a terminal as they are done, and then clears the line. */
class ProgressLine {
  private done = 0;

  constructor(private readonly total: number) {}

  advance(): void {
    this.show(`Compared ${++this.done} of ${this.total} nodes`);
  }

  show(text: string): void {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  }
}

interface Job {
  codebase: Codebase;
  plan: Plan;
  nodes: string[];
  options: DiffOptions;
  progress: ProgressLine;
}

interface Outcome {
  diffs: NodeDiff[];
  text: string;
  /** For standard error. */
  notes: string[];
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

/** One line for each node. That format has no place for a problem, so those become notes. */
async function asOctocatalog({ codebase, plan, nodes, progress }: Job): Promise<Outcome> {
  const outcome = { diffs: [] as NodeDiff[], lines: [] as string[], notes: [] as string[] };
  const results = codebase.each(nodes, (node) =>
    codebase.run('compare/compareAsOctocatalog', { plan, node }, { background: true }),
  );
  for await (const { diff, entries } of results) {
    const { node, status, incomplete, findings } = diff;
    const header = `diff ${plan.from.label}/${node} ${plan.to.label}/${node}`;
    outcome.diffs.push(diff);
    outcome.lines.push(writeJson({ diff: entries, header, node, status, incomplete }));
    outcome.notes.push(
      ...findings.filter(({ type }) => type === 'problem').map((problem) => `${node}: ${summaryOf(problem)}`),
    );
    progress.advance();
  }
  return { ...outcome, text: outcome.lines.join('\n') };
}

async function asReport({ codebase, plan, nodes, options, progress }: Job): Promise<Outcome> {
  const comparison = await runComparison(codebase, plan, nodes, {
    usesCache: !options['no-cache'],
    onNode: () => progress.advance(),
  });
  return { diffs: comparison.nodes, text: await report(comparison, options), notes: [] };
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
    const progress = new ProgressLine(nodes.length);
    const compare = options.format === 'octocatalog' ? asOctocatalog : asReport;
    const { diffs, text, notes } = await compare({ codebase, plan, nodes, options, progress }).finally(() =>
      progress.show(''),
    );

    for (const line of notes) note(line);
    if (options.output !== undefined) writeAtomically(options.output, `${text.trimEnd()}\n`);
    else if (options.format === 'json' || options.format === 'octocatalog') await printJson(text);
    else print(text.trimEnd());
    return exitStatusOf(diffs);
  },
});
