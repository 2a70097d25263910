import type { Params, RequestName, Result } from '../../../src-shared/api';
import { api } from '../../api';
import { useWorkbench } from '../../store';
import { documentAt } from '../documents/registry';
import { toPosition } from '../monaco/ranges';
import type { monaco } from '../monaco/setup';

type Cursor = Params<'editor/hover'>;

/** Undefined for text that is no file of the codebase, such as one side of a comparison. */
export function cursorAt(model: monaco.editor.ITextModel, position: monaco.IPosition): Cursor | undefined {
  const document = documentAt(model.uri);
  const { node } = useWorkbench.getState();
  return document && { path: document.path, rev: document.rev, node, position: toPosition(position) };
}

/** Monaco asks on its own initiative, so a failure gives no answer instead of interrupting the user. */
export async function ask<Name extends RequestName>(
  name: Name,
  params: Params<Name> | undefined,
  token: monaco.CancellationToken,
): Promise<Result<Name> | undefined> {
  if (!params) return undefined;
  const wanted = new AbortController();
  const listener = token.onCancellationRequested(() => wanted.abort());
  const outcome = await api.request(name, params, { signal: wanted.signal });
  listener.dispose();
  return outcome.ok ? outcome.value : undefined;
}
