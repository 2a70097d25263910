import { analyse } from '../../src-main/analysis/analyse';
import { compareNode, type CompareOptions } from '../../src-main/analysis/diff/compare-node';
import { compiledSide } from '../../src-main/analysis/diff/side';
import { basisOf } from '../../src-shared/basis';
import type { Comparison, NodeDiff } from '../../src-shared/diff/change';
import { IGNORE_NOTHING } from '../../src-shared/diff/options';
import { NO_SET_UP } from '../../src-shared/diff/set-up';
import { editText, summaryOf } from '../../src-shared/diff/wording';
import { compileFiles, type Codebase, type Options } from '../support/compile';
import type { startWorkbench } from '../support/workbench';
import type { ComparisonRequest } from '../../src-shared/api/diff';

export const SITE = 'manifests/site.pp';
export const HIERA = {
  'hiera.yaml':
    'version: 5\nhierarchy:\n  - { name: node, path: "%{trusted.certname}.yaml" }\n  - { name: common, path: common.yaml }\n',
};

function sideFor(codebase: Codebase, options?: Options) {
  const compilation = compileFiles(codebase, options);
  return compiledSide(analyse(compilation), compilation.tree);
}

/** Where both are sets of files, `to` holds only those that differ. */
export function sidesFor(from: Codebase, to: Codebase, options?: Options) {
  const edited = typeof from === 'string' || typeof to === 'string' ? to : { ...from, ...to };
  return { from: sideFor(from, options), to: sideFor(edited, options) };
}

export const DEFAULT_OPTIONS: CompareOptions = { ignoring: IGNORE_NOTHING, showSensitive: false };

export const diffOf = (from: Codebase, to: Codebase, options: Partial<CompareOptions> & Options = {}) =>
  compareNode(options.node ?? 'web1.example.com', sidesFor(from, to, options), {
    ...DEFAULT_OPTIONS,
    ...options,
  });

export const summaries = ({ findings }: NodeDiff) => findings.map(summaryOf);

/** The edited lines behind each finding, by its summary. */
export const causes = ({ findings }: NodeDiff) =>
  Object.fromEntries(
    findings.map((finding) => [summaryOf(finding), finding.causes.map(editText).join(', ')]),
  );

export const comparisonOf = (...nodes: NodeDiff[]): Comparison => ({
  from: 'old',
  to: 'new',
  nodes,
  editedFiles: [],
  setUp: NO_SET_UP,
  basis: basisOf(
    nodes.map(({ node }) => [node, 'complete']),
    [],
  ),
});

export async function compareThrough(
  { call }: Pick<ReturnType<typeof startWorkbench>, 'call'>,
  request: ComparisonRequest,
) {
  const nodes: NodeDiff[] = [];
  const { editedFiles, basis, setUp } = await call('diff/run', request, {
    onProgress: (progress) => progress.kind === 'node' && nodes.push(progress.diff),
  });
  return { nodes, editedFiles, basis, setUp };
}

/** The two types of the concat module, as far as the compiler needs them. */
export const CONCAT = {
  'modules/concat/lib/puppet/type/concat_file.rb':
    'Puppet::Type.newtype(:concat_file) { newparam(:path, namevar: true); newparam(:order) }',
  'modules/concat/lib/puppet/type/concat_fragment.rb':
    'Puppet::Type.newtype(:concat_fragment) { newparam(:name, namevar: true); %i[target content source order].each { |name| newparam(name) } }',
};
