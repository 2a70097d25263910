import { CANCELLED, type Failure, type Outcome } from '../failure';
import type { EventName, Events, Params, Progress, RequestName, Result } from './index';
import type { Channel, ClientMessage, ServiceMessage } from './protocol';

/** The part of `AbortSignal` that is needed here, where neither the DOM's types nor Node's exist. */
interface Signal {
  readonly aborted: boolean;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export interface RequestOptions<Name extends RequestName> {
  signal?: Signal;
  /** The codebase that is meant, for work that began before the client may have turned to another. */
  root?: string | null;
  onProgress?(progress: Progress<Name>): void;
}

interface Pending {
  onProgress?(progress: unknown): void;
  settle(outcome: Outcome<unknown>): void;
}

/** The calling side of the API, over any door. */
export class ApiClient {
  /** The codebase that requests are about. The service refuses them while it has another open. */
  root: string | null | undefined;
  private lastId = 0;
  private readonly pending = new Map<number, Pending>();
  private readonly listeners = new Map<string, Set<(payload: never) => void>>();

  constructor(private readonly channel: Channel) {
    channel.listen((message) => this.receive(JSON.parse(message) as ServiceMessage));
  }

  /** Never rejects: a failure, a cancellation included, is a value. */
  request<Name extends RequestName>(
    name: Name,
    params: Params<Name>,
    { signal, onProgress, root = this.root }: RequestOptions<Name> = {},
  ): Promise<Outcome<Result<Name>>> {
    if (signal?.aborted) return Promise.resolve({ ok: false, failure: CANCELLED });
    const id = ++this.lastId;
    return new Promise((resolve) => {
      const settle = (outcome: Outcome<unknown>): void => {
        this.pending.delete(id);
        signal?.removeEventListener('abort', cancel);
        resolve(outcome as Outcome<Result<Name>>);
      };
      const cancel = (): void => {
        this.send({ type: 'cancel', id });
        settle({ ok: false, failure: CANCELLED });
      };
      signal?.addEventListener('abort', cancel);
      this.pending.set(id, { onProgress, settle });
      this.send({ type: 'request', id, name, params, root });
    });
  }

  /** Returns the function that stops listening. */
  on<Name extends EventName>(name: Name, listener: (payload: Events[Name]) => void): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** For a door that has lost its connection: those answers will never come. */
  failPending(failure: Failure): void {
    for (const { settle } of [...this.pending.values()]) settle({ ok: false, failure });
  }

  private send(message: ClientMessage): void {
    this.channel.send(JSON.stringify(message));
  }

  private receive(message: ServiceMessage): void {
    if (message.type === 'progress') this.pending.get(message.id)?.onProgress?.(message.progress);
    else if (message.type === 'answer') this.pending.get(message.id)?.settle(message.outcome);
    else for (const listener of this.listeners.get(message.name) ?? []) listener(message.payload as never);
  }
}
