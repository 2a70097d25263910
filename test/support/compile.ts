import { expect } from 'vitest';
import { compile, toCatalog, variableValueIn } from '../../src-main/compiler';
import type { Compilation } from '../../src-main/compiler/model';
import { type CompileSettings, DEFAULT_SETTINGS, type NodeInput } from '../../src-main/compiler/settings';
import { Caches } from '../../src-main/source/caches';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { refOf } from '../../src-shared/catalog';

/** A codebase by path, or just the text of its `manifests/site.pp`. */
export type Codebase = string | Record<string, string | Uint8Array>;

export type Options = Partial<CompileSettings & Omit<NodeInput, 'name'>> & { node?: string; caches?: Caches };

const FACTS = {
  os: { family: 'Debian', name: 'Debian', release: { major: '11' } },
  osfamily: 'Debian',
  kernel: 'Linux',
  networking: { fqdn: 'web1.example.com', hostname: 'web1' },
  fqdn: 'web1.example.com',
};

let kept: { test: string; caches: Caches } | undefined;

/** The compiles of one test share their caches, as those of a worker do, so a test can catch a stale entry. */
function cachesOfTest() {
  const { testPath, currentTestName } = expect.getState();
  const test = `${testPath} ${currentTestName}`;
  if (kept?.test !== test) kept = { test, caches: new Caches() };
  return kept.caches;
}

export function compileFiles(codebase: Codebase, options: Options = {}): Compilation {
  const {
    node = 'web1.example.com',
    facts = FACTS,
    trusted,
    classes,
    parameters,
    ignoreNodeDefinitions,
    caches = cachesOfTest(),
    ...settings
  } = options;
  const files = typeof codebase === 'string' ? { 'manifests/site.pp': codebase } : codebase;
  const input = { name: node, facts, trusted, classes, parameters, ignoreNodeDefinitions };
  return compile(new MemoryTree(files, caches), input, { ...DEFAULT_SETTINGS, ...settings });
}

export const errorsIn = ({ problems }: Compilation) =>
  problems.filter(({ severity }) => severity === 'error');

function compileCleanly(codebase: Codebase, options?: Options) {
  const compilation = compileFiles(codebase, options);
  expect(errorsIn(compilation).map(({ message }) => message)).toEqual([]);
  return compilation;
}

/** The catalog of a codebase that must compile. */
export const catalogOf = (codebase: Codebase, options?: Options) =>
  toCatalog(compileCleanly(codebase, options));

/** Each resource's parameters by its reference, in the catalog's order and without the three that are always there. */
export const resourcesOf = (codebase: Codebase, options?: Options) =>
  Object.fromEntries(
    catalogOf(codebase, options)
      .resources.slice(3)
      .map((resource) => [refOf(resource), resource.parameters ?? {}]),
  );

/** The value of an expression. `prelude` is code to run before it. */
export const evaluate = (expression: string, options?: Options, prelude = '') =>
  variableValueIn(compileCleanly(`${prelude}\n$result = ${expression}`, options), 'result');

/** Each error as `line: code`. */
export const errorsOf = (codebase: Codebase, options?: Options) =>
  errorsIn(compileFiles(codebase, options)).map(({ place, code }) => `${place.line}: ${code}`);
