import type { Locations } from '../../../src-shared/editor';
import { openPlace } from '../../store';
import { documentAt, loadDocument } from '../documents/registry';
import { useEditor } from '../editor-state';
import { toMonacoRange } from '../monaco/ranges';
import { monaco } from '../monaco/setup';
import { ask, cursorAt } from './ask';

/** Monaco asks on a mere Control-hover too, so the list of several definitions waits until one is opened. */
let lastAnswer: Locations | undefined;

export function registerDefinitions(languages: string[]): void {
  monaco.languages.registerDefinitionProvider(languages, { provideDefinition });
  monaco.editor.registerEditorOpener({
    openCodeEditor(_editor, uri, where) {
      const document = documentAt(uri);
      if (!document) return false;
      const start = monaco.Range.isIRange(where) ? monaco.Range.getStartPosition(where) : where;
      openPlace({ file: document.path, line: start?.lineNumber, column: start?.column });
      const { subject, locations = [] } = lastAnswer ?? {};
      if (locations.length > 1) {
        useEditor.setState({ found: { title: `${locations.length} definitions of ${subject}`, locations } });
      }
      return true;
    },
  });
}

async function provideDefinition(
  model: monaco.editor.ITextModel,
  position: monaco.Position,
  token: monaco.CancellationToken,
): Promise<monaco.languages.LocationLink[]> {
  const cursor = cursorAt(model, position);
  const answer = await ask('editor/definition', cursor, token);
  const first = answer?.locations[0];
  if (!answer || !first) return [];
  // Monaco previews the target, for which it must be in memory.
  const target = await loadDocument(first.file, cursor?.rev).catch(() => undefined);
  if (!target) return [];
  lastAnswer = answer;
  return [
    {
      uri: target.model.uri,
      range: toMonacoRange(first),
      originSelectionRange: toMonacoRange(answer.origin),
    },
  ];
}
