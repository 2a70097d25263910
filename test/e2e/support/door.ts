import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

const CLI = resolve(import.meta.dirname, '../../../out/main/cli.js');

async function addressOf(door: ChildProcess) {
  let messages = '';
  door.stderr!.on('data', (chunk) => (messages += chunk));
  for await (const line of createInterface(door.stdout!)) if (line.startsWith('http://')) return line;
  throw new Error(`Catwalk did not start:\n${messages}`);
}

async function stop(door: ChildProcess) {
  if (door.exitCode !== null || door.signalCode !== null) return;
  door.kill();
  await once(door, 'exit');
}

/** Starts and stops the built Catwalk behind its browser door, with a home of its own. */
export class Door {
  private process?: ChildProcess;

  constructor(readonly scratch: string) {}

  /** Stops the one that runs, if any, and gives the new address. */
  async start(folder?: string, env: Record<string, string> = {}) {
    await this.stop();
    const args = [CLI, 'open', ...(folder ? [folder] : []), '--browser', '--no-launch', '--port', '0'];
    const home = join(this.scratch, 'home');
    this.process = spawn(process.execPath, args, {
      cwd: this.scratch,
      env: {
        ...process.env,
        CATWALK_HOME: home,
        // A busy machine must not turn a slow compile into a failed one.
        CATWALK_TIME_LIMIT: '600',
        ...env,
      },
    });
    return addressOf(this.process);
  }

  async stop() {
    if (this.process) await stop(this.process);
  }

  /** Lays files out as a codebase, or changes those of the one laid out before. */
  async write(files: Record<string, string>) {
    const root = join(this.scratch, 'codebase');
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), text);
    }
    return root;
  }
}
