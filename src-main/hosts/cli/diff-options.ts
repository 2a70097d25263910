import type { ComparisonRequest, Shard, SideRequest } from '../../../src-shared/api/diff';
import { FILTER_NAMES, splitRules, type FilterName } from '../../../src-shared/diff/options';
import { parseFactOverrides, splitFactOverrides } from '../../../src-shared/diff/fact-overrides';
import { existingPathOf, readCatalog } from '../../workbench/typed-paths';
import { CODEBASE_OPTIONS } from './codebase-options';
import { usageError, type OptionValues } from './command';

export const REPORT_OPTIONS = {
  format: {
    choices: ['text', 'json', 'markdown', 'html', 'octocatalog'],
    help: 'The report (default: text)',
  },
  output: { value: 'FILE', short: 'o', help: 'Write there instead of to standard output' },
  'no-color': { help: 'In text, use no colours' },
  verbose: { help: 'In text, leave nothing out' },
  shard: { value: 'I/N', help: 'Compare only the Ith of N shares of the nodes' },
} as const;

export const IGNORE_OPTIONS = {
  ignore: {
    value: 'RULES',
    repeatable: true,
    help: "Leave out what matches, such as 'File[/tmp/*]::parameters::mode'",
  },
  'ignore-attr': {
    value: 'ATTRIBUTES',
    repeatable: true,
    help: 'Leave out these attributes of every resource',
  },
  'ignore-tags': { value: 'TAGS', repeatable: true, help: 'Leave out resources with these tags' },
  filters: {
    value: 'NAMES',
    repeatable: true,
    help: `Leave out what makes no difference: ${FILTER_NAMES.join(', ')}`,
  },
} as const;

/** What every command that compares takes. */
export type ComparisonOptions = OptionValues<
  typeof REPORT_OPTIONS & typeof IGNORE_OPTIONS & typeof CODEBASE_OPTIONS
>;

export const DIFF_OPTIONS = {
  from: {
    value: 'REV',
    short: 'f',
    help: "The old side: a branch, tag or commit, or '.' for the working tree",
  },
  to: { value: 'REV', short: 't', help: 'The new side (default: the working tree)' },
  'merge-base': { help: 'Start from where the two sides parted, to see only the changes of --to' },
  ...REPORT_OPTIONS,
  'output-file': { value: 'FILE', help: 'The same as --output' },
  'output-format': {
    choices: ['text', 'json'],
    help: 'As in octocatalog-diff: json is --format octocatalog',
  },
  'from-catalog': { value: 'FILE', help: 'The old side is this catalog, saved from Puppet or PuppetDB' },
  'to-catalog': { value: 'FILE', help: 'Likewise for the new side' },
  'from-node': { value: 'NAME', help: 'The old side is this other node' },
  'to-facts': { value: 'FILE|DIR|PRESET', help: 'Other facts for the new side' },
  'fact-file': { value: 'FILE', help: 'The same as --facts' },
  'fact-override': { value: 'NAME=VALUE', repeatable: true, help: 'Set a fact on both sides' },
  'from-fact-override': { value: 'NAME=VALUE', repeatable: true, help: 'Set a fact on the old side' },
  'to-fact-override': { value: 'NAME=VALUE', repeatable: true, help: 'Set a fact on the new side' },
  ...IGNORE_OPTIONS,
  ...CODEBASE_OPTIONS,
  rev: { value: 'REV', help: 'The same as --to' },
} as const;

export type DiffOptions = OptionValues<typeof DIFF_OPTIONS>;

/** Gives octocatalog-diff's names for options their meaning here. */
export const withOwnNames = (options: DiffOptions): DiffOptions => ({
  ...options,
  facts: options.facts ?? options['fact-file'],
  output: options.output ?? options['output-file'],
  format: options.format ?? (options['output-format'] === 'json' ? 'octocatalog' : undefined),
});

const commaSeparated = (values: string[]): string[] =>
  values
    .flatMap((value) => value.split(','))
    .map((value) => value.trim())
    .filter(Boolean);

export async function requestOf(options: DiffOptions): Promise<ComparisonRequest> {
  const otherSides = ['from-catalog', 'to-catalog', 'from-node', 'to-facts'] as const;
  const overrides = options['from-fact-override'].length + options['to-fact-override'].length;
  if (
    options.from === undefined &&
    overrides === 0 &&
    otherSides.every((name) => options[name] === undefined)
  ) {
    throw usageError('--from is missing.');
  }
  const facts = options['to-facts'];
  const to = options.to ?? options.rev;
  return {
    // With no --from, the sides differ in something other than their revision.
    from: { ...(await sideOf('from', options.from ?? to, options)), node: options['from-node'] },
    to: {
      ...(await sideOf('to', to, options)),
      facts: facts && (existingPathOf(facts) ?? facts),
    },
    mergeBase: options['merge-base'],
    ...choiceOf(options),
  };
}

/** The nodes to compare, and what to leave out. */
export function choiceOf(options: ComparisonOptions): Pick<ComparisonRequest, 'nodes' | 'ignoring'> {
  if (options.node.length > 0 && options['all-nodes'])
    throw usageError('Give either --node or --all-nodes, not both.');
  return {
    nodes: commaSeparated(options.node),
    ignoring: {
      rules: [
        ...options.ignore.flatMap(splitRules),
        ...commaSeparated(options['ignore-attr']).map((attribute) => `*[*]${attribute}`),
      ],
      tags: commaSeparated(options['ignore-tags']),
      filters: commaSeparated(options.filters).map(filterNamed),
    },
  };
}

async function sideOf(
  side: 'from' | 'to',
  rev: string | undefined,
  options: DiffOptions,
): Promise<SideRequest> {
  const file = options[`${side}-catalog`];
  if (file !== undefined && side === 'from' && options.from !== undefined)
    throw usageError('Give either --from or --from-catalog, not both.');
  const overrides = [...options['fact-override'], ...options[`${side}-fact-override`]].flatMap(
    splitFactOverrides,
  );
  return {
    rev: rev === '.' ? undefined : rev,
    catalog: file === undefined ? undefined : { name: file, text: await readCatalog(file) },
    factOverrides: overrides.length > 0 ? parseFactOverrides(overrides) : undefined,
  };
}

function filterNamed(name: string): FilterName {
  const filter = FILTER_NAMES.find((known) => known.toLowerCase() === name.toLowerCase());
  if (!filter) throw usageError(`There is no filter '${name}'. There are ${FILTER_NAMES.join(', ')}.`);
  return filter;
}

export function shardOf({ shard }: ComparisonOptions): Shard | undefined {
  if (shard === undefined) return undefined;
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(shard)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw usageError(`--shard must be I/N with I from 1 to N, not '${shard}'.`);
  return { index, count };
}
