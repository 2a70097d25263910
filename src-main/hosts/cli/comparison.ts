/** Runs a comparison and writes its report, for `diff` and `drift`. */
import { SEE_NODES } from '../../../src-shared/blockers';
import type { ComparisonRequest } from '../../../src-shared/api/diff';
import type { Comparison, NodeDiff } from '../../../src-shared/diff/change';
import { basisToShow } from '../../../src-shared/diff/outline';
import { describeSetUp } from '../../../src-shared/diff/set-up';
import { outcomeOf, summaryOf, VERDICT_TEXTS, type Outcome } from '../../../src-shared/diff/wording';
import { writeJson } from '../../../src-shared/json';
import { SITE_SIDE } from '../../../src-shared/site';
import type { OctocatalogEntry } from '../../../src-shared/diff/octocatalog';
import { writeAtomically } from '../../storage/atomic-write';
import { openCodebase } from './codebase-options';
import { shardOf, type ComparisonOptions } from './diff-options';
import { note, paint, print, printJson, showProgress } from './output';

const EXIT_STATUSES: Record<Outcome, number> = { same: 0, broken: 1, changed: 2, inconclusive: 3 };

async function report(
  comparison: Comparison,
  { format, verbose, output, 'no-color': isPlain }: ComparisonOptions,
): Promise<string> {
  switch (format) {
    case 'json':
      return (await import('../../../src-shared/diff/reports/json')).writeDiffJson(comparison);
    case 'markdown':
      return (await import('../../../src-shared/diff/reports/markdown')).writeDiffMarkdown(comparison);
    case 'html':
      return (await import('../../../src-shared/diff/reports/html')).writeDiffHtml(comparison);
    default: {
      const { writeDiffText } = await import('../../../src-shared/diff/reports/text');
      return writeDiffText(comparison, output === undefined && !isPlain ? paint : (_, text) => text, verbose);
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

/** Gives the exit status. */
export async function reportComparison(
  dir: string,
  sides: ComparisonRequest,
  options: ComparisonOptions,
): Promise<number> {
  const isOctocatalog = options.format === 'octocatalog';
  const request = {
    ...sides,
    shard: shardOf(options),
    asOctocatalog: isOctocatalog,
  };
  const api = await openCodebase(dir, options, {
    tellsOfSnapshot: sides.from.catalog === SITE_SIDE,
    compiles: true,
  });
  const nodes: NodeDiff[] = [];
  const entries = new Map<string, OctocatalogEntry[]>();
  let total = 0;
  const summary = await api
    .call('diff/run', request, (progress) => {
      if (progress.kind === 'started') total = progress.total;
      else {
        nodes.push(progress.diff);
        entries.set(progress.diff.node, progress.entries ?? []);
        showProgress(`Compared ${nodes.length} of ${total} nodes`);
      }
    })
    .finally(() => showProgress(''));
  const comparison = { ...summary, nodes };

  const text = isOctocatalog ? asOctocatalog(comparison, entries) : await report(comparison, options);
  if (options.output !== undefined) writeAtomically(options.output, `${text.trimEnd()}\n`);
  else if (options.format === 'json' || options.format === 'octocatalog') await printJson(text);
  else print(text.trimEnd());
  const isWhole = ({ status, incomplete }: NodeDiff): boolean => !incomplete && status !== 'still-broken';
  if ((options.format ?? 'text') === 'text' && !nodes.every(isWhole)) note(SEE_NODES);
  return EXIT_STATUSES[outcomeOf(comparison.nodes, comparison.editedFiles, comparison.setUp.drift)];
}
