import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { Engine, type EngineOptions } from '../../src-main/engine/engine';
import { Connection } from '../../src-main/workbench/connection';
import { Workbench, type Dialogs } from '../../src-main/workbench/workbench';
import type { RunOptions, TaskRunner } from '../../src-main/engine/workers/runner';
import type { WorkerState } from '../../src-main/engine/workers/task-context';
import { performTask } from '../../src-main/engine/workers/tasks';
import type { Params, RequestName } from '../../src-shared/api';
import { ApiClient, type RequestOptions } from '../../src-shared/api/client';
import type { Report } from '../../src-shared/catalog';
import { outcomeOf, valueOf } from '../../src-shared/failure';
import { commit, git, writeFiles, type Files } from './git';

export { commit, git, writeFiles, type Files };

/** A folder that is removed when the test ends. */
export function temporaryFolder(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'catwalk-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** Gives this test an empty `CATWALK_HOME`, also for the processes that it starts. */
export function temporaryHome() {
  const home = temporaryFolder();
  vi.stubEnv('CATWALK_HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  return home;
}

/** A repository with `production` checked out, and a branch off it for each set of changes. */
export function temporaryRepository(files: Files, branches: Record<string, Files> = {}) {
  const folder = temporaryFolder();
  git(folder, 'init', '--quiet', '--initial-branch=production');
  commit(folder, files);
  for (const [name, changes] of Object.entries(branches)) {
    git(folder, 'checkout', '--quiet', '-b', name);
    commit(folder, changes);
    git(folder, 'checkout', '--quiet', 'production');
  }
  return folder;
}

/** Runs tasks from their source in this thread, copying what crosses as a worker would. */
export class InlineRunner implements TaskRunner {
  readonly size = 1;

  constructor(private readonly state: WorkerState) {}

  async run(name: string, input: unknown, options?: RunOptions) {
    return valueOf(
      await outcomeOf(async () => {
        options?.signal?.throwIfAborted();
        return structuredClone(await performTask(name, structuredClone(input), this.state, () => false));
      }),
    );
  }

  async close() {}
}

export const inlineEngine = (options?: EngineOptions) =>
  new Engine({ ...options, runner: (state) => new InlineRunner(state) });

/** The service and a client, joined as a door joins them. `call` throws a failure; `api.request` returns it. */
export function startWorkbench(dialogs?: Dialogs) {
  const workbench = new Workbench(inlineEngine(), dialogs);
  onTestFinished(() => workbench.close());
  let deliver = (_message: string) => {};
  const connection = new Connection(workbench, (message) => deliver(message));
  const api = new ApiClient({
    send: (message) => connection.receive(message),
    listen: (listener) => (deliver = listener),
  });
  const call = async <Name extends RequestName>(
    name: Name,
    params: Params<Name>,
    options?: RequestOptions<Name>,
  ) => valueOf(await api.request(name, params, options));
  /** What `compile --format report` would print of the codebase as this workbench has it. */
  async function reportOf(at: { node: string; rev?: string }) {
    const { codebase } = workbench;
    const { json } = await codebase.run('compile/compileToText', {
      ...(await codebase.target(at)),
      format: 'report',
    });
    return JSON.parse(json!) as Report;
  }
  return { workbench, api, call, reportOf };
}

/** Opens a folder, or a new one with these files, under a new home. */
export async function openWorkbench(codebase: string | Files) {
  const home = temporaryHome();
  const folder = typeof codebase === 'string' ? codebase : temporaryFolder(codebase);
  // A file written in the millisecond of the opening counts as edited since, which would restart the test's work.
  await setTimeout(2);
  const service = startWorkbench();
  await service.call('codebase/open', { path: folder });
  return { ...service, folder, home };
}
