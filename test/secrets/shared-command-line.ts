import { vi } from 'vitest';
import type { CodebaseOptions } from '../../src-main/engine/codebase';
import { Engine } from '../../src-main/engine/engine';
import { ResultStore } from '../../src-main/engine/lasting/result-store';
import { runCommandLine } from '../../src-main/hosts/cli/run';
import { InlineRunner } from '../support/workbench';

/** A command in four formats asks the same question four times. */
class RememberingRunner extends InlineRunner {
  private readonly results = new Map<string, Promise<unknown>>();

  override async run(name: string, input: unknown) {
    const key = JSON.stringify([name, input]);
    if (!this.results.has(key)) this.results.set(key, super.run(name, input));
    return structuredClone(await this.results.get(key));
  }
}

/** Runs commands in this process, all on one opened codebase, so that they share its compiles. */
export function sharedCommandLine(folder: string, options: CodebaseOptions) {
  const runner = (state) =>
    new RememberingRunner({ ...state, results: new ResultStore(state.home.path('results'), 'source') });
  const codebase = new Engine({ runner }).open(folder, options);
  return async (command: string, ...args: string[]) => {
    const output = { stdout: '', stderr: '' };
    const spies = [
      vi.spyOn(Engine.prototype, 'open').mockReturnValue(codebase),
      vi.spyOn(Engine.prototype, 'expect').mockReturnValue(),
      ...(['stdout', 'stderr'] as const).map((stream) =>
        vi.spyOn(process[stream], 'write').mockImplementation((text) => {
          output[stream] += String(text);
          return true;
        }),
      ),
    ];
    try {
      await runCommandLine([command, folder, ...args]);
      return output;
    } finally {
      for (const spy of spies) spy.mockRestore();
    }
  };
}
