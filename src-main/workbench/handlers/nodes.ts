import { relative, sep } from 'node:path';
import type { nodeRequests } from '../../../src-shared/api/codebase';
import { compileNodes } from '../../engine';
import type { Handlers, Local } from './handler';

export const nodeHandlers: Handlers<typeof nodeRequests & Local<'codebase' | 'compile'>> = {
  'codebase/info': (_, { codebase }) => codebase.info(),
  'codebase/stored-settings': (_, { codebase }) => codebase.storedSettings,
  async 'codebase/location'({ rev }, { codebase }) {
    const repository = await codebase.repository().catch(() => undefined);
    return {
      folder: repository && relative(repository.top, codebase.root).replaceAll(sep, '/'),
      mainFile: await codebase.run('check/mainFile', await codebase.plainSnapshot(rev)),
    };
  },
  'codebase/commit': async ({ rev }, { codebase }) =>
    (await codebase.plainSnapshot(rev)).tree.revision?.commit,
  'codebase/nodes': async ({ rev }, { codebase, signal }) =>
    codebase.nodes(await codebase.plainSnapshot(rev), { signal }),
  'node/outline': async (at, { codebase, signal }) =>
    codebase.run('compile/outlineNode', await codebase.target(at), { signal, ...codebase.withoutWaiting }),
  'node/problems': async (at, { codebase, signal }) =>
    codebase.run('compile/findProblems', await codebase.target(at), { signal, ...codebase.withoutWaiting }),
  async 'compile/run'({ nodes, rev, format }, { codebase, progress }) {
    for await (const result of compileNodes(codebase, await codebase.snapshot(rev), nodes, format))
      await progress(result);
    return null;
  },
};
