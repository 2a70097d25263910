import { formatOfFile, GRAPH_FORMAT_NAMES, type GraphFormat } from '../../../../src-shared/graph/formats';
import { describeWorkingTree } from '../../../../src-shared/graph/legend';
import { ALL_LEVELS, DEFAULT_VIEW, type Scope } from '../../../../src-shared/graph/options';
import { writeAtomically } from '../../../storage/atomic-write';
import { CODEBASE_OPTIONS, openNode } from '../codebase-options';
import { defineCommand, EXIT, usageError, type OptionValues } from '../command';
import { noteIfNotEvaluated } from '../diagnostics/caveats';
import { note, paint, printJson } from '../output';

const OPTIONS = {
  output: { value: 'FILE', short: 'o', help: 'Write there instead of to standard output' },
  format: {
    choices: GRAPH_FORMAT_NAMES,
    help: "By default it follows FILE's ending, or is svg. An atlas is a PDF of many pages",
  },
  focus: { value: 'REF', help: 'Only what is around this resource' },
  hops: { value: 'N', min: 1, help: 'How many edges away from --focus (default: 1)' },
  to: { value: 'REF', help: 'Only the paths between --focus and this resource' },
  cycles: { help: 'Only the dependency cycles, step by step' },
  includes: { help: 'The tree of includes, instead of the order' },
  depth: { value: 'N|all', help: 'Levels of containers to open: 1 shows the classes in each stage' },
  type: { value: 'TYPE', repeatable: true, help: 'Only resources of this type' },
  module: { value: 'NAME', repeatable: true, help: "Only resources of this module's classes" },
  tag: { value: 'TAG', repeatable: true, help: 'Only resources with this tag' },
  'all-edges': { help: 'Also draw implied edges, the edges of hubs and empty classes' },
  theme: { choices: ['light', 'dark'], help: 'The colours (default: light)' },
  title: { value: 'TEXT', help: "The picture's title (default: the node's name)" },
  ...CODEBASE_OPTIONS,
} as const;

type Options = OptionValues<typeof OPTIONS>;

function formatOf({ format, output }: Options): GraphFormat {
  const chosen = format ?? (output === undefined ? 'svg' : formatOfFile(output));
  if (!chosen)
    throw usageError(
      `The ending of ${output} names no format. Give --format ${GRAPH_FORMAT_NAMES.join('|')}.`,
    );
  if (['png', 'pdf', 'atlas'].includes(chosen) && output === undefined && process.stdout.isTTY) {
    throw usageError(
      `A ${chosen === 'png' ? 'PNG' : 'PDF'} is not text. Give -o FILE, or redirect the output.`,
    );
  }
  return chosen;
}

/** JSON is for programs, which want everything unless they say otherwise. */
function depthOf({ depth }: Options, format: GraphFormat): number | undefined {
  if (depth === 'all' || (depth === undefined && format === 'json')) return ALL_LEVELS;
  if (depth !== undefined && !/^\d{1,6}$/.test(depth))
    throw usageError(`--depth must be a whole number or 'all', not '${depth}'.`);
  return depth === undefined ? undefined : Number(depth);
}

function checkScope({ focus, hops, to, cycles, includes }: Options): void {
  if ([focus, cycles, includes].filter(Boolean).length > 1)
    throw usageError('Give only one of --focus, --cycles and --includes.');
  if (!focus && (hops ?? to)) throw usageError(`--${hops ? 'hops' : 'to'} needs --focus.`);
  if (hops && to) throw usageError('Give either --hops or --to, not both.');
}

function scopeOf({ hops = 1, cycles, includes }: Options, [from, to]: string[]): Scope {
  if (from) return to ? { kind: 'paths', from, to } : { kind: 'around', ref: from, hops };
  return { kind: cycles ? 'cycle' : includes ? 'includes' : 'everything' };
}

const asInCatalog = (type: string): string =>
  type.toLowerCase().replace(/(^|::)[a-z]/g, (start) => start.toUpperCase());

export const command = defineCommand({
  args: ['DIR'],
  details:
    'The exit status is 1 if the node does not compile or has a cycle; the graph is written all the same.',
  options: OPTIONS,
  async run([dir], options) {
    checkScope(options);
    const format = formatOf(options);
    const depth = depthOf(options, format);
    const { api, at } = await openNode(dir, options);
    const references = [options.focus, options.to].filter((reference) => reference !== undefined);
    const scope = scopeOf(options, await api.call('graph/resolve', { ...at, references }));
    const graph = await api.call('graph/read', at);
    const showsAll = options['all-edges'] || format === 'json';
    const view = {
      ...DEFAULT_VIEW,
      scope,
      depth,
      showImplied: showsAll,
      showHubEdges: showsAll,
      showEmpty: showsAll,
      filters: { types: options.type.map(asInCatalog), modules: options.module, tags: options.tag },
    };
    const revision = options.rev
      ? `${options.rev} (${(await api.call('codebase/commit', { rev: options.rev }))?.slice(0, 7)})`
      : describeWorkingTree((await api.call('codebase/info', {})).git);
    const job = { graph, view, format, revision, theme: options.theme ?? 'light', title: options.title };
    const { content, encoding, notices } = await api.call('graph/export', job);
    const bytes = Buffer.from(content, encoding);
    if (options.output !== undefined) writeAtomically(options.output, bytes);
    else if (format === 'json') await printJson(content.trimEnd());
    else process.stdout.write(bytes);

    for (const notice of notices) note(notice);
    if (graph.partial && (await noteIfNotEvaluated({ api, at }))) return EXIT.failed;
    const faults = [
      graph.partial && 'does not compile, so its graph is partial',
      graph.cycles.length > 0 && 'has a dependency cycle',
    ];
    for (const fault of faults)
      if (fault) note(`${paint('red', 'error')}: ${graph.node} ${fault}; see 'catwalk check'.`);
    if (graph.incomplete)
      note(
        `${paint('yellow', 'incomplete')}: ${graph.node}: some of it cannot be known offline; see 'catwalk check'.`,
      );
    return faults.some(Boolean) ? EXIT.failed : EXIT.fine;
  },
});
