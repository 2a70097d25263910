/** How errors look on the other side of the bridge. */
import type { Code, PlainCode } from '../../../src-shared/codes';
import { placeOf } from '../../language';
import { RubyError, SandboxFault } from '../../ruby/sandbox';
import { PuppetError } from '../../values';
import { type CallContext, Jump, PlacedError } from '../context';
import { EvaluationError, Skip } from '../evaluation/problems';
import type { Unknown } from '../model';
import type { ServerFiles } from './server-files';

export const CODE_OF = {
  raised: 'ruby-error',
  syntax: 'ruby-syntax',
  unsupported: 'unsupported',
  limit: 'ruby-limit',
} as const satisfies Record<RubyError['reason'], PlainCode>;

const UNRESCUABLE = new Set<Code>(['unsupported', 'internal', 'limit', CODE_OF.limit]);

/** The message of an error that Ruby may rescue. Null for anything that must pass through it. */
export function rescuable(error: unknown): string | null {
  const isCoded = error instanceof PuppetError || error instanceof PlacedError;
  const fault = error instanceof EvaluationError ? error.problem : isCoded ? error : undefined;
  return fault && !UNRESCUABLE.has(fault.code) ? fault.message : null;
}

/** A real server would have gone on from here, so a result that follows `rescue Exception` would be wrong. */
export const isFatal = (error: unknown): boolean => !(error instanceof Jump) && rescuable(error) === null;

/** A function that raises is usually refusing its arguments, so that error is shown at the call. */
export function explainFailure(
  error: unknown,
  { context, blame }: { readonly context: CallContext; readonly blame?: 'ruby' },
  files: ServerFiles,
): unknown {
  if (error instanceof SandboxFault)
    return new PuppetError(error.reason === 'limit' ? CODE_OF.limit : CODE_OF.unsupported, error.message);
  if (!(error instanceof RubyError)) return error;
  const { message, reason, frame } = error;
  const code = CODE_OF[reason];
  const place = frame && files.placeOf(frame);
  if (!place) return new PuppetError(code, message);
  if (blame === 'ruby' || reason !== 'raised') return new PlacedError(code, message, place);
  const related = [{ ...place, message: 'Raised here' }];
  return new EvaluationError({ severity: 'error', code, message, place: placeOf(context.span), related });
}

/** The question that a stub for every call of a function answers. */
export const beyondSandbox = (name: string, reason: string): Pick<Unknown, 'kind' | 'key' | 'message'> => ({
  kind: 'command',
  key: `${name}()`,
  message: `${name}() needs the real server. ${reason} A stub under '${name}()' gives its result instead.`,
});

/** The real server would have run the function, so its result is unknown and no fault of the code. */
export function skipIfBeyondSandbox(error: unknown, name: string, context: CallContext): void {
  if (!(error instanceof RubyError) || error.reason !== 'unsupported') return;
  context.unknown(beyondSandbox(name, error.message), null);
  throw new Skip(error.message);
}

/** For Ruby that failed after it was given a placeholder. With the true answer it might have gone on. */
export function excused(failure: unknown, context: CallContext): unknown {
  const message = rescuable(failure);
  if (message === null) return failure;
  context.warn({
    code: 'unsupported',
    message: `This was skipped. For want of what only the server knows, Ruby failed: ${message}`,
  });
  return new Skip(message);
}
