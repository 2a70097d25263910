import { setMaxListeners } from 'node:events';
import type { AllRequests, Params, Progress, Result } from '../../src-shared/api';
import { FailureError } from '../../src-shared/failure';
import { Engine, type Codebase, type CodebaseOptions } from '../engine';
import type { RequestContext } from './handlers/handler';

const nodeHandlers = async () => (await import('./handlers/nodes')).nodeHandlers;

/** By the first word of a request's name, so that a command loads only what it uses. None needs a `Workbench`. */
const FEATURES = {
  codebase: nodeHandlers,
  node: nodeHandlers,
  compile: nodeHandlers,
  check: async () => (await import('./handlers/check')).checkHandlers,
  diff: async () => (await import('./handlers/diff')).diffHandlers,
  explain: async () => (await import('./handlers/explain')).explainHandlers,
  graph: async () => (await import('./handlers/graph')).graphHandlers,
  init: async () => (await import('./handlers/init')).initHandlers,
  modules: async () => (await import('./handlers/modules')).modulesHandlers,
  overview: async () => (await import('./handlers/overview')).overviewHandlers,
  questions: async () => (await import('./handlers/questions')).questionsHandlers,
  runs: async () => (await import('./handlers/runs')).runsHandlers,
  site: async () => (await import('./handlers/site')).siteHandlers,
  upgrade: async () => (await import('./handlers/upgrade')).upgradeHandlers,
  validate: async () => (await import('./handlers/validate')).validateHandlers,
};

type Feature = keyof typeof FEATURES;
type Offered = keyof AllRequests &
  { [F in Feature]: keyof Awaited<ReturnType<(typeof FEATURES)[F]>> & `${F}/${string}` }[Feature];
type Handler<Name extends Offered> = (
  params: Params<Name>,
  context: RequestContext<Progress<Name>>,
) => Promise<Result<Name>>;

/**
 * The API for a command, called in this process. It watches nothing, reads no drafts and records no visit.
 * The caller is the user, so parameters are not held to the limits that the schemas set for a page.
 */
export class LocalClient {
  private readonly engine: Engine;
  private codebase: Codebase | undefined;

  /** Its workers end with the process. */
  constructor(jobs?: number) {
    this.engine = new Engine({ jobs });
  }

  /** Fails with `no-such-folder`. */
  open(path: string, options: Omit<CodebaseOptions, 'live'>): void {
    this.codebase = this.engine.open(path, options);
  }

  /** See `Engine.expect`. */
  expect(nodes: 'one' | 'many'): void {
    this.engine.expect(nodes);
  }

  /** Rejects with the request's failure. */
  async call<Name extends Offered>(
    name: Name,
    params: Params<Name>,
    progress: RequestContext<Progress<Name>>['progress'] = () => {},
    signal = new AbortController().signal,
  ): Promise<Result<Name>> {
    const { engine, codebase } = this;
    const handlers: object = await FEATURES[name.split('/')[0] as Feature]();
    // A batch has one listener for each of its tasks.
    setMaxListeners(Infinity, signal);
    return (handlers as Record<Name, Handler<Name>>)[name](params, {
      engine,
      get codebase() {
        if (codebase) return codebase;
        throw new FailureError('no-codebase', 'No codebase is open.');
      },
      signal,
      progress,
    });
  }
}
