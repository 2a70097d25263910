/** The one place that loads Monaco. Only lazily loaded code may import this. */
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/ini/register';
import 'monaco-editor/languages/definitions/markdown/register';
import 'monaco-editor/languages/definitions/ruby/register';
import 'monaco-editor/languages/definitions/shell/register';
import 'monaco-editor/languages/definitions/yaml/register';
import { useWorkbench } from '../../store';
import { registerLanguages } from './languages';
import { applyTheme, designToken } from './theme';

export { monaco };

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

registerLanguages();
applyTheme(useWorkbench.getState().theme);
useWorkbench.subscribe(({ theme }, before) => theme !== before.theme && applyTheme(theme));

const FONT_SIZE = 12.5;
const fontFamily = designToken('--font-mono');

// Monaco measures characters once, possibly before the font has arrived. If it never does, they are right already.
document.fonts.load(`${FONT_SIZE}px ${fontFamily}`).then(
  () => monaco.editor.remeasureFonts(),
  () => {},
);

export const COMMON_OPTIONS = {
  automaticLayout: true,
  fontFamily,
  fontSize: FONT_SIZE,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  // An address in a codebase is only text.
  links: false,
  minimap: { enabled: false },
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  overviewRulerBorder: false,
  // Otherwise the last line's number is too faint to read.
  renderFinalNewline: 'on',
  fixedOverflowWidgets: true,
  stickyScroll: { enabled: false },
  // Its default is to offer to rewrite the file.
  unusualLineTerminators: 'off',
} satisfies monaco.editor.IEditorOptions;
