import { expect, test } from 'vitest';
import { warmUp } from '../../src-main/workbench/head-start';
import { WINDOW_MEMORY_KEY } from '../../src-shared/window-memory';
import { inlineEngine, openWorkbench, startWorkbench, writeFiles } from '../support/workbench';

const site = (title: string) => ({ 'manifests/site.pp': `node 'a' { notify { '${title}': } }` });

/** Leaves a folder as the last that was explored, warms up, and gives the nodes that were compiled to the end. */
async function warmUpAfterExploring(signal: AbortSignal) {
  const { call, folder } = await openWorkbench(site('before'));
  await call('state/write', {
    scope: 'codebase',
    key: WINDOW_MEMORY_KEY,
    value: { view: 'explore', node: 'a' },
  });
  await call('codebase/close', {});
  const nodes = new Set<string | undefined>();
  const engine = inlineEngine();
  const run = engine.run.bind(engine);
  engine.run = async (name, input, options) => {
    const result = await run(name, input, options);
    nodes.add(options?.affinity);
    return result;
  };
  await warmUp(engine, signal);
  return { folder, nodes: [...nodes].filter(Boolean) };
}

test('the last node is compiled ahead, and a file that changes before the folder is opened still counts', async () => {
  const { folder, nodes } = await warmUpAfterExploring(new AbortController().signal);
  expect(nodes).toEqual(['a']);
  writeFiles(folder, site('after'));
  const { call } = startWorkbench();
  await call('codebase/open', { path: folder });
  expect((await call('node/outline', { node: 'a' })).catalog.resources.at(-1)?.title).toBe('after');
});

test('the last node is left alone once a folder is chosen', async () => {
  expect((await warmUpAfterExploring(AbortSignal.abort())).nodes).toEqual([]);
});
