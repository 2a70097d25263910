/** The origins of a collected resource are in its exporter's compile, so its causes come from that node's diff. */
import { groupBy, uniqueBy } from '../../../src-shared/collections';
import type { NodeDiff, TracedChange } from '../../../src-shared/diff/change';
import { editText } from '../../../src-shared/diff/wording';
import { declaredRef } from '../../analysis/diff';

/** The other nodes whose exports are behind a node's changes. */
export const exportersOf = ({ findings }: NodeDiff): string[] =>
  findings.flatMap(({ collected = [] }) => collected.map(({ node }) => node));

/** Gives a function that adds to a collector's changes the causes that its exporters found. */
export function exportersCauses(diffs: readonly NodeDiff[]): (collector: NodeDiff) => NodeDiff {
  const exports = groupBy(
    diffs.flatMap(({ node, findings }) =>
      findings.flatMap((finding) => (finding.type === 'resource' ? { node, ...finding } : [])),
    ),
    ({ node, resource }) => `${node} ${declaredRef(resource)}`,
  );
  const traced = (finding: TracedChange): TracedChange => {
    const theirs = finding.collected?.flatMap(
      ({ node, resource }) => exports.get(`${node} ${resource}`) ?? [],
    );
    if (!theirs?.length) return finding;
    const { untraced, ...rest } = finding;
    const sources = untraced ? theirs : [finding, ...theirs];
    return {
      ...rest,
      causes: uniqueBy(
        sources.flatMap(({ causes }) => causes),
        editText,
      ),
      ...(sources.some((source) => source.untraced) && { untraced: true }),
    };
  };
  return (collector) => ({ ...collector, findings: collector.findings.map(traced) });
}
