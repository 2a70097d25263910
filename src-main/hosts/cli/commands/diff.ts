import type { Comparison } from '../../../../src-shared/diff/change';
import { basisToShow } from '../../../../src-shared/diff/outline';
import { describeSetUp } from '../../../../src-shared/diff/set-up';
import { outcomeOf, summaryOf, VERDICT_TEXTS, type Outcome } from '../../../../src-shared/diff/wording';
import { writeJson } from '../../../../src-shared/json';
import { parseIgnoreRule } from '../../../analysis/diff/ignore-rules';
import type { OctocatalogEntry } from '../../../analysis/diff/octocatalog';
import { writeAtomically } from '../../../storage/atomic-write';
import { planComparison } from '../../../engine/diff/plan';
import { nodesToCompare, runComparison } from '../../../engine/diff/run';
import { openCodebase } from '../codebase-options';
import { defineCommand } from '../command';
import { DIFF_OPTIONS, requestOf, sharder, type DiffOptions } from '../diff-options';
import { note, paint, print, printJson } from '../output';

const EXIT_STATUSES: Record<Outcome, number> = { same: 0, broken: 1, changed: 2, inconclusive: 3 };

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

/** One line for each node. That format has no place for a problem or a doubt, so those become notes. */
function asOctocatalog(comparison: Comparison, entries: ReadonlyMap<string, OctocatalogEntry[]>): string {
  const { from, to, nodes } = comparison;
  for (const { node, findings } of nodes)
    for (const finding of findings) if (finding.type === 'problem') note(`${node}: ${summaryOf(finding)}`);
  for (const { file, verdict, reason, inconclusive } of comparison.editedFiles)
    if (inconclusive) note(`${file}: ${VERDICT_TEXTS[verdict]}. ${reason}`);
  for (const line of [...describeSetUp(comparison.setUp), ...basisToShow(comparison)]) note(line);
  const editedFiles = comparison.editedFiles.map(({ file, verdict, reason }) => ({ file, verdict, reason }));
  const lines = nodes.map(({ node, status, incomplete }) => {
    const header = `diff ${from}/${node} ${to}/${node}`;
    return writeJson({ diff: entries.get(node) ?? [], header, node, status, incomplete, editedFiles });
  });
  return lines.join('\n');
}

export const command = defineCommand({
  args: ['DIR'],
  details:
    'Exit status: 1 a node is broken; 2 a node is changed or fixed; 3 no difference was found, but a node is\n' +
    'incomplete or the effect of an edited file is not known; 0 no differences.',
  options: DIFF_OPTIONS,
  async run([dir], options) {
    const request = requestOf(options);
    const shareOf = sharder(options.shard);
    request.ignoring?.rules.forEach(parseIgnoreRule);
    const codebase = openCodebase(dir, { ...options, facts: options.facts ?? options['fact-file'] });
    const plan = await planComparison(codebase, request);
    const nodes = shareOf(await nodesToCompare(codebase, plan, request.nodes));
    const progress = new ProgressLine(nodes.length);
    const isOctocatalog = options.format === 'octocatalog';
    const entries = new Map<string, OctocatalogEntry[]>();
    const comparison = await runComparison(codebase, plan, nodes, {
      usesCache: !options['no-cache'],
      asOctocatalog: isOctocatalog,
      onNode({ node }, own = []) {
        entries.set(node, own);
        progress.advance();
      },
    }).finally(() => progress.show(''));

    const text = isOctocatalog ? asOctocatalog(comparison, entries) : await report(comparison, options);
    if (options.output !== undefined) writeAtomically(options.output, `${text.trimEnd()}\n`);
    else if (options.format === 'json' || options.format === 'octocatalog') await printJson(text);
    else print(text.trimEnd());
    return EXIT_STATUSES[outcomeOf(comparison.nodes, comparison.editedFiles)];
  },
});
