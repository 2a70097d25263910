import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Door, environmentFor } from './door';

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

/** The built Catwalk behind its browser door, seen in Chromium. */
export class BrowserDoor extends Door {
  private process?: ChildProcess;

  async start(folder?: string, env: Record<string, string> = {}) {
    await this.stop();
    const args = [CLI, 'open', ...(folder ? [folder] : []), '--browser', '--no-launch', '--port', '0'];
    this.process = spawn(process.execPath, args, {
      cwd: this.scratch,
      env: { ...environmentFor(this.scratch), ...env },
    });
    await this.page.goto(await addressOf(this.process));
  }

  async stop() {
    if (this.process) await stop(this.process);
  }

  async savedBy(action: () => Promise<void>) {
    const download = this.page.waitForEvent('download');
    await action();
    return readFile(await (await download).path());
  }
}
