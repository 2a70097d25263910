/** What a codebase has that may answer a question, gathered once for all its nodes. */
import type { Json } from '../../../src-shared/catalog';
import { append, remembered, uniqueBy } from '../../../src-shared/collections';
import { once } from '../../../src-shared/once';
import { filesFor, hieraLevels } from '../../analysis';
import { readDataFile } from '../../hiera';
import { dataIn, selectsCode, selectsData, testSetUps, type Discovery, type TestSetUps } from '../../project';
import { attempt } from '../../storage/disk-errors';
import type { Value } from '../../values';
import type { TaskContext } from '../workers/task-context';
import { isHarmless, looksPlain } from './copying';

/** A Hiera file that has a key, and the values of the variables that lead to it. */
export interface Holder {
  readonly file: string;
  readonly variables: ReadonlyMap<string, string>;
  readonly value: Value;
}

export class Evidence {
  readonly tests = once((): TestSetUps => {
    const { tree, layout } = this.discovery;
    return testSetUps(
      tree,
      layout,
      this.discovery
        .roles()
        .classes()
        .map(({ name }) => name),
    );
  });

  private readonly holders = once(() => {
    const { tree, layout } = this.discovery;
    const holders = new Map<Value, Holder[]>();
    const files = hieraLevels(tree, layout).flatMap(({ folder, paths }) =>
      paths.flatMap((path) => filesFor(tree, folder, path)),
    );
    for (const { file, variables } of files) {
      const data = attempt(() => readDataFile(tree, file, file.endsWith('.json') ? 'json' : 'yaml'));
      for (const [key, value] of data?.entries ?? []) append(holders, key, { file, variables, value });
    }
    return holders;
  });

  private readonly testData = once(() =>
    this.tests().dataFiles.map((file) => ({
      file,
      data: attempt(() => dataIn(this.discovery.tree, file)) ?? {},
    })),
  );

  /** The values that the tests give a fact, as far as they may go into catwalk.yaml. */
  readonly copiableFacts = remembered((name: string): Json[] =>
    uniqueBy(this.tests().facts.get(name) ?? [], (value) => JSON.stringify(value)).filter(
      (value) => looksPlain(name, value) && (isHarmless(value) || this.selects(name, value)),
    ),
  );

  constructor(readonly discovery: Discovery) {}

  holdersOf(key: string): readonly Holder[] {
    return this.holders().get(key) ?? [];
  }

  testFilesWith(key: string): string[] {
    return this.testData().flatMap(({ file, data }) =>
      Object.hasOwn(data, key) && data[key] !== null ? file : [],
    );
  }

  /** The file that mocks a function. */
  mockOf(name: string): string | undefined {
    return this.tests().setUps.find(({ functions = {} }) => Object.hasOwn(functions, name))?.file;
  }

  private selects(name: string, value: Json): boolean {
    const { tree, layout } = this.discovery;
    return (
      typeof value !== 'object' &&
      [selectsData, selectsCode].some((selects) => selects(tree, layout, name, String(value)))
    );
  }
}

const gathered = (): WeakMap<Discovery, Evidence> => new WeakMap();

export function evidenceOf(discovery: Discovery, { caches }: TaskContext): Evidence {
  const known = caches.of(gathered);
  const evidence = known.get(discovery) ?? new Evidence(discovery);
  known.set(discovery, evidence);
  return evidence;
}
