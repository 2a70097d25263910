/** Signs that a run was of other code than was compiled here. */
import { refOf, splitRef } from '../../../src-shared/catalog';
import type { Related } from '../../../src-shared/diagnostic';
import type { RecordedResource, RecordedRun } from '../../../src-shared/runs/record';
import { countOf, listOf } from '../../../src-shared/wording';
import { isAgentDefault } from '../../agent';
import { toCatalog } from '../../compiler';
import type { Analysis } from '../analyse';
import { isIncomplete } from '../report';
import { nodeBehind, placeInTree } from './locate';

/** The agent makes up resources of its own, such as the SSH keys that it purges. Those have no line. */
function isDeclared({ ref, place }: RecordedResource, { listsAll }: RecordedRun): boolean {
  const { type, title } = splitRef(ref);
  if (place || listsAll) return place !== undefined;
  return !isAgentDefault(type, title) && type !== 'Ssh_authorized_key';
}

function movedResources({ resources }: RecordedRun, analysis: Analysis): Related[] {
  const { compilation, graph } = analysis;
  // Puppet 3 gives the line on which a declaration ends.
  if (compilation.dialect.puppet === '3' || !resources.some(({ place }) => place)) return [];
  const written = new Map(
    toCatalog(compilation, graph.declared).resources.map((each) => [refOf(each), each]),
  );
  const moved = resources.flatMap(({ ref, place }) => {
    const { file, line } = written.get(ref) ?? {};
    if (!place || file === undefined || line === undefined) return [];
    const isSame = line === place.line && (placeInTree(place, analysis)?.file ?? file) === file;
    return isSame
      ? []
      : { file, line, message: `${ref} is declared here, but was at ${place.file}:${place.line}` };
  });
  const rest =
    moved.length > 1 ? [{ message: `${countOf(moved.length - 1, 'other resource')} moved too` }] : [];
  return [...moved.slice(0, 1), ...rest];
}

export function signsOfOtherCode(run: RecordedRun, analysis: Analysis): Related[] {
  const { environment } = analysis.compilation.settings;
  const signs = movedResources(run, analysis);
  const note = (refs: readonly string[], what: string): unknown =>
    refs.length > 0 && signs.push({ message: `${what}: ${listOf(refs)}` });
  if (run.environment !== undefined && run.environment !== environment)
    signs.push({
      message: `It was in the environment ${run.environment}, and this is compiled as ${environment}`,
    });
  // What a partial catalog lacks says nothing of the code.
  if (!analysis.compiles || isIncomplete(analysis)) return signs;
  const strangers = run.resources.filter((each) => isDeclared(each, run) && !nodeBehind(each.ref, analysis));
  note(
    strangers.map(({ ref }) => ref),
    'In the run, but not in this catalog',
  );
  const known = new Set(run.resources.map(({ ref }) => analysis.graph.findReference(ref)));
  const unseen = analysis.graph.declared.filter(
    (node) => run.listsAll && !node.isContainer && !known.has(node),
  );
  note(
    unseen.map(({ ref }) => ref),
    'In this catalog, but not in the run',
  );
  return signs;
}
