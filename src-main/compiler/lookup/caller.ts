import type { PlainCode } from '../../../src-shared/codes';
import { NotFound, type BackendContext, type Caller, type OpenQuestion } from '../../hiera';
import { placeOf, type Span } from '../../language';
import { parseType, type Value } from '../../values';
import type { CallContext } from '../context';
import { Skip } from '../evaluation/problems';
import type { Resource } from '../model';
import { lookupContextFor } from './backend-object';

/** The place in the code that asks, as Hiera sees it. */
export class ContextCaller implements Caller {
  constructor(private readonly context: CallContext) {}

  variable(name: string): Value | undefined {
    return this.context.variables.get(name);
  }

  className(): string | undefined {
    let resource: Resource | undefined = this.context.container;
    while (resource && resource.definition?.kind !== 'class') resource = resource.declaration.container;
    return resource?.definition?.name;
  }

  /** A backend that needs the server has marked the node, and costs only its own level. */
  callBackend(name: string, args: readonly Value[], backend: BackendContext | undefined): Value | undefined {
    try {
      return this.askBackend(name, args, backend);
    } catch (thrown) {
      throw thrown instanceof Skip && thrown.failure !== undefined ? new NotFound() : thrown;
    }
  }

  private askBackend(
    name: string,
    args: readonly Value[],
    backend: BackendContext | undefined,
  ): Value | undefined {
    const { context } = this;
    const found = context.code.findFunction(name);
    if (found) return found.call(context, backend ? [...args, lookupContextFor(backend)] : args, undefined);
    if (context.settings.missingModules.length === 0) return undefined;
    const message = `The Hiera backend ${name} may be in a module that is not at hand, so its level is skipped`;
    context.unknown({ kind: 'module', key: `Hiera backend ${name}`, message }, null);
    throw new NotFound();
  }

  convert(type: Value, args: readonly Value[]): Value {
    const target =
      typeof type === 'string' ? parseType(type, (name) => this.context.code.resolveType(name)) : type;
    return this.context.call('new', [target, ...args]);
  }

  warn(code: PlainCode | 'unknown-variable', message: string, span?: Span): void {
    const facts =
      code === 'unknown-variable' ? ({ code, readBy: 'hiera', message } as const) : { code, message };
    this.context.warn(facts, span && placeOf(span));
  }

  unknown(question: OpenQuestion, placeholder: Value): Value {
    return this.context.unknown(question, placeholder);
  }
}
