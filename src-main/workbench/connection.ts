import { setMaxListeners } from 'node:events';
import { z } from 'zod';
import { requests, type RequestName, type Requests } from '../../src-shared/api';
import type { ClientMessage, ServiceMessage } from '../../src-shared/api/protocol';
import { FailureError, outcomeOf } from '../../src-shared/failure';
import { attempt } from '../storage/disk-errors';
import { codebaseHandlers } from './handlers/codebase';
import { diffHandlers } from './handlers/diff';
import { editorHandlers } from './handlers/editor';
import { editsHandlers } from './handlers/edits';
import { explainHandlers } from './handlers/explain';
import { applyHandlers } from './handlers/apply';
import { fileHandlers } from './handlers/files';
import { graphHandlers } from './handlers/graph';
import type { PageHandlers, RequestContext } from './handlers/handler';
import { hostHandlers } from './handlers/host';
import { initHandlers } from './handlers/init';
import { modulesHandlers } from './handlers/modules';
import { nodeHandlers } from './handlers/nodes';
import { overviewHandlers } from './handlers/overview';
import { questionsHandlers } from './handlers/questions';
import { runsHandlers } from './handlers/runs';
import { settingsHandlers } from './handlers/settings';
import { siteHandlers } from './handlers/site';
import { upgradeHandlers } from './handlers/upgrade';
import { validateHandlers } from './handlers/validate';
import type { Workbench } from './workbench';

const HANDLERS: PageHandlers<Requests> = {
  ...codebaseHandlers,
  ...nodeHandlers,
  ...fileHandlers,
  ...applyHandlers,
  ...hostHandlers,
  ...editorHandlers,
  ...editsHandlers,
  ...explainHandlers,
  ...graphHandlers,
  ...diffHandlers,
  ...overviewHandlers,
  ...questionsHandlers,
  ...runsHandlers,
  ...settingsHandlers,
  ...initHandlers,
  ...siteHandlers,
  ...upgradeHandlers,
  ...validateHandlers,
  ...modulesHandlers,
};

const clientMessage: z.ZodType<ClientMessage> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('request'),
    id: z.number(),
    name: z.string(),
    params: z.unknown(),
    root: z.string().nullish(),
  }),
  z.object({ type: z.literal('cancel'), id: z.number() }),
]);

/** These mean the same whichever codebase is open, or reach it only through their context, which checks. */
const ANYWHERE = /^(welcome\/|host\/|state\/|codebase\/(open|open-example|current)$)/;

/** All pages share the open codebase, so one of them may have opened another since this request was meant. */
function requireOpen(root: string | null | undefined, workbench: Workbench): void {
  const open = workbench.current()?.root ?? null;
  if (root === undefined || root === open) return;
  const news = open === null ? `closed ${root}` : `opened ${open}`;
  throw new FailureError('other-codebase', `Catwalk has ${news} meanwhile.`);
}

const isRequestName = (name: string): name is RequestName => Object.hasOwn(requests, name);

function handle(name: string, params: unknown, context: RequestContext<unknown>): unknown {
  if (!isRequestName(name)) throw new FailureError('bad-request', `There is no request '${name}'.`);
  const checked = requests[name].params.safeParse(params);
  if (!checked.success) {
    throw new FailureError('bad-request', `Bad parameters for ${name}:\n${z.prettifyError(checked.error)}`);
  }
  const handler = HANDLERS[name] as (params: unknown, context: RequestContext<unknown>) => unknown;
  return handler(checked.data, context);
}

/** The serving side of the API for one page. A door feeds it what arrives, and carries what it sends. */
export class Connection {
  private readonly running = new Map<number, AbortController>();
  private readonly stopListening: () => void;

  constructor(
    private readonly workbench: Workbench,
    private readonly transmit: (message: string) => void,
  ) {
    this.stopListening = workbench.listen((name, payload) => this.send({ type: 'event', name, payload }));
  }

  /** Handlers start in the order of arrival. What is not a message has no id to answer to, and is dropped. */
  receive(text: unknown): void {
    const { data: message } = clientMessage.safeParse(attempt(() => JSON.parse(text as string)));
    if (message?.type === 'cancel') this.running.get(message.id)?.abort();
    else if (message) void this.answer(message);
  }

  close(): void {
    this.stopListening();
    for (const controller of this.running.values()) controller.abort();
  }

  private async answer({ id, name, params, root }: ClientMessage & { type: 'request' }): Promise<void> {
    const { workbench } = this;
    const controller = new AbortController();
    const { signal } = controller;
    // A batch has one listener for each of its tasks.
    setMaxListeners(Infinity, signal);
    const reply = (message: ServiceMessage): void => void (signal.aborted || this.send(message));
    const context: RequestContext<unknown> = {
      workbench,
      engine: workbench.engine,
      get codebase() {
        requireOpen(root, workbench);
        return workbench.codebase;
      },
      signal,
      progress: (progress) => reply({ type: 'progress', id, progress }),
    };
    this.running.set(id, controller);
    // Sending is part of the work: a result that JSON cannot hold fails its own request.
    const outcome = await outcomeOf(async () => {
      if (!ANYWHERE.test(name)) requireOpen(root, workbench);
      reply({ type: 'answer', id, outcome: { ok: true, value: await handle(name, params, context) } });
    });
    if (!outcome.ok) reply({ type: 'answer', id, outcome });
    this.running.delete(id);
  }

  private send(message: ServiceMessage): void {
    this.transmit(JSON.stringify(message));
  }
}
