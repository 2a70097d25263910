import { useEffect } from 'react';
import { call } from '../../api';
import { registerCommands, type Command } from '../../commands/registry';
import { countOf, toast, toastError } from '../../ui';
import { isEditing } from '../commands';
import { useEditor } from '../editor-state';
import { monaco } from '../monaco/setup';
import { cursorAt } from './ask';
import { askToRename } from './rename-dialog';

type Editor = monaco.editor.IStandaloneCodeEditor;
type Cursor = NonNullable<ReturnType<typeof cursorAt>>;

const { KeyCode, KeyMod } = monaco;

const OWN_ACTIONS = [
  { id: 'find-references', label: 'Find references', key: KeyMod.Shift | KeyCode.F12, run: findReferences },
  { id: 'rename-symbol', label: 'Rename…', key: KeyCode.F2, run: askToRename },
];

/** The editor's actions that the command palette lists too. */
const IN_PALETTE: [id: string, title: string, shortcut?: string][] = [
  ['editor.action.revealDefinition', 'Go to definition', 'F12'],
  ['find-references', 'Find references', 'Shift+F12'],
  ['rename-symbol', 'Rename variable, parameter, class or define…', 'F2'],
  ['editor.action.quickOutline', 'Outline of this file…', 'Mod+Shift+O'],
  ['editor.action.quickFix', 'Quick fix…', 'Mod+.'],
  ['editor.action.showHover', 'Show the value or documentation at the cursor', 'Mod+I'],
  ['editor.action.gotoLine', 'Go to line…'],
  ['editor.action.startFindReplaceAction', 'Find and replace in this file'],
  ['editor.foldAll', 'Fold all'],
  ['editor.unfoldAll', 'Unfold all'],
  ['editor.action.toggleTabFocusMode', 'Toggle whether Tab moves the focus out of the editor'],
];

export function useEditorActions(editor: Editor | undefined): void {
  useEffect(() => {
    if (!editor) return undefined;
    const actions = OWN_ACTIONS.map(({ id, label, key, run }) =>
      editor.addAction({
        id,
        label,
        keybindings: [key],
        contextMenuGroupId: 'navigation',
        contextMenuOrder: 2,
        run: () => runAtCursor(editor, run),
      }),
    );
    const unregister = registerCommands(IN_PALETTE.map((entry) => toCommand(editor, ...entry)));
    return () => {
      unregister();
      actions.forEach((action) => action.dispose());
    };
  }, [editor]);
}

function toCommand(editor: Editor, id: string, title: string, shortcut?: string): Command {
  return {
    id,
    title,
    shortcuts: shortcut ? [shortcut] : [],
    // Elsewhere, such as in the file tree, the same keys mean other things. An open dialog is the palette.
    when: () => isEditing() && (editor.hasWidgetFocus() || document.querySelector('dialog[open]') !== null),
    run: () => {
      editor.focus();
      editor.trigger('palette', id, undefined);
    },
  };
}

async function runAtCursor(editor: Editor, run: (cursor: Cursor) => Promise<void>): Promise<void> {
  const model = editor.getModel();
  const position = editor.getPosition();
  const cursor = model && position && cursorAt(model, position);
  if (cursor) await run(cursor).catch(toastError);
}

async function findReferences(cursor: Cursor): Promise<void> {
  const answer = await call('editor/references', cursor);
  if (!answer) return toast('There is no name at the cursor to look for.');
  const { subject, locations } = answer;
  useEditor.setState({
    found: { title: `${countOf(locations.length, 'reference')} to ${subject}`, locations },
  });
}
