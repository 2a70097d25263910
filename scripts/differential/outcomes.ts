import { spawnSync } from 'node:child_process';
import { analyse } from '../../src-main/analysis/analyse';
import { compile, toCatalog } from '../../src-main/compiler';
import { DEFAULT_SETTINGS } from '../../src-main/compiler/settings';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { refOf, type PuppetCatalog, type PuppetVersion } from '../../src-shared/catalog';
import { readJson, writeJson } from '../../src-shared/json';

/** A catalog as lines that can be compared, or the first error. A crash agrees with nothing. */
export type Outcome =
  { readonly lines: readonly string[] } | { readonly error: string; readonly crash?: true };

const NODE = {
  name: 'web1.example.com',
  facts: { networking: { fqdn: 'Web1.example.com' }, os: { family: 'Debian', release: { major: '12' } } },
};

function linesOf({ resources, edges, classes }: PuppetCatalog): string[] {
  return [
    ...resources.map((resource) => {
      const { parameters = {}, tags, line, sensitive_parameters: sensitive } = resource;
      const byName = Object.entries(parameters).sort(([one], [other]) => one.localeCompare(other));
      return `${refOf(resource)} ${writeJson({ ...Object.fromEntries(byName), line, sensitive })} ${tags.toSorted().join()}`;
    }),
    ...edges.map(({ source, target }) => `${source} contains ${target}`).sort(),
    `classes ${classes.join()}`,
  ];
}

export function askCatwalk(code: string, puppet: PuppetVersion): Outcome {
  try {
    const tree = new MemoryTree({ 'manifests/site.pp': code });
    const compilation = compile(tree, NODE, {
      ...DEFAULT_SETTINGS,
      puppet,
      bundledTypes: false,
      now: Date.now(),
    });
    const analysis = analyse(compilation);
    const error = analysis.compiles ? undefined : analysis.errors[0]?.diagnostic;
    if (!error)
      return { lines: linesOf(readJson(writeJson(toCatalog(compilation))) as unknown as PuppetCatalog) };
    return error.code === 'internal' ? { error: error.message, crash: true } : { error: error.message };
  } catch (thrown) {
    return {
      error: thrown instanceof Error ? (thrown.stack ?? thrown.message) : String(thrown),
      crash: true,
    };
  }
}

/** `ruby` is a command, with its arguments, that has Puppet 7 or 8 on its load path. */
export function askPuppet(
  ruby: readonly string[],
  programs: readonly string[],
): { version: string; outcomes: Outcome[] } {
  const [command = 'ruby', ...args] = ruby;
  const { stdout, stderr, error } = spawnSync(command, [...args, 'scripts/differential/puppet.rb'], {
    input: programs
      .map((code) => `${JSON.stringify({ code, node: NODE.name, facts: NODE.facts })}\n`)
      .join(''),
    env: { ...process.env, LANG: 'C.UTF-8', LC_ALL: 'C.UTF-8', TZ: 'UTC' },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const [version, ...answers] = error ? [] : stdout.split('\n').slice(0, -1).map(readJson);
  if (typeof version !== 'string' || answers.length !== programs.length) {
    throw new Error(
      `This needs Puppet 7 or 8, and '${ruby.join(' ')}' did not run it:\n${error?.message ?? stderr.slice(-1000)}`,
    );
  }
  const outcomes = (answers as unknown as (PuppetCatalog | { error: string })[]).map((answer) =>
    'error' in answer ? answer : { lines: linesOf(answer) },
  );
  return { version, outcomes };
}

/** What each side said at the first point where they part. Two errors agree, whatever their words. */
export function differenceOf(
  puppet: Outcome,
  catwalk: Outcome,
): [puppet: string, catwalk: string] | undefined {
  if ('lines' in puppet && 'lines' in catwalk) {
    const index = [...puppet.lines, ''].findIndex((line, at) => line !== (catwalk.lines[at] ?? ''));
    return index < 0 ? undefined : [puppet.lines[index] ?? '(nothing)', catwalk.lines[index] ?? '(nothing)'];
  }
  if ('error' in puppet && 'error' in catwalk && !catwalk.crash) return undefined;
  const summary = (outcome: Outcome): string =>
    'error' in outcome
      ? `error: ${outcome.error}`
      : (outcome.lines.find((line) => line.startsWith('Notify')) ?? 'a catalog');
  return [summary(puppet), summary(catwalk)];
}
