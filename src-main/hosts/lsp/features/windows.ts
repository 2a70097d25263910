/** Serves the workbench to a browser for as long as the editor runs. It has the saved files, and drafts of its own. */
import { WINDOW_MEMORY_KEY, type LastSeen } from '../../../../src-shared/window-memory';
import { Workbench } from '../../../workbench/workbench';
import { openBrowserDoor, type BrowserDoor } from '../../browser/door';
import { hasDisplay, launchBrowser } from '../../cli/launch';
import type { Codebase } from '../codebase';
import type { Editor } from '../editor';
import { Service } from '../service';

interface Served {
  readonly service: Service;
  readonly door: Promise<BrowserDoor>;
}

export class Windows {
  private readonly served = new Map<string, Served>();

  constructor(private readonly editor: Editor) {}

  async show({ whereabouts: { root, environment, settings } }: Codebase, place: LastSeen): Promise<void> {
    const { service, door } = this.servedFor(`${environment} ${root}`);
    if (service.workbench.current()?.root !== root) await service.workbench.open(root, settings);
    // A new page starts where the window was last.
    await remember(service, 'codebase', (memory) => ({ ...memory, ...place }));
    if (place.view === 'explore')
      await remember(service, 'user', (memory) =>
        memory.panes ? { ...memory, panes: { ...memory.panes, graph: true } } : memory,
      );
    await this.visit((await door).address);
  }

  private servedFor(key: string): Served {
    const known = this.served.get(key);
    if (known) return known;
    const workbench = Workbench.start({});
    const served = { service: new Service(workbench), door: openBrowserDoor(workbench, 0) };
    this.editor.inBackground(served.door);
    this.served.set(key, served);
    return served;
  }

  private async visit(uri: string): Promise<void> {
    const { can, connection } = this.editor;
    const isShown =
      can.window?.showDocument?.support &&
      (await connection.window.showDocument({ uri, external: true })).success;
    if (isShown) return;
    this.editor.tell(`The workbench is at this address, which is as private as a password: ${uri}`);
    if (hasDisplay()) launchBrowser(uri);
  }
}

type Memory = LastSeen & { panes?: object };

async function remember(
  service: Service,
  scope: 'user' | 'codebase',
  change: (memory: Memory) => Memory,
): Promise<void> {
  const at = { scope, key: WINDOW_MEMORY_KEY };
  const memory = (await service.call('state/read', at)) as Memory | null;
  await service.call('state/write', { ...at, value: change(memory ?? {}) });
}
