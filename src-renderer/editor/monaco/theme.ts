import { editor } from 'monaco-editor/editor';
import type { Theme } from '../../store';

export const designToken = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** Monaco takes only six or eight digits, and a minified style sheet may hold three. */
function colour(token: string): string {
  const value = designToken(token);
  return value.length > 5 ? value : value.replace(/\w/g, '$&$&');
}

const TOKEN_COLOURS: Record<string, readonly string[]> = {
  '--text': ['', 'delimiter', 'operator', 'identifier'],
  '--text-muted': ['comment'],
  '--special': ['keyword', 'metatag'],
  '--success': ['string', 'string.yaml'],
  '--accent': ['variable', 'type.yaml', 'key', 'namespace.instance.identifier', 'string.escape'],
  '--warning': ['type', 'constructor.identifier'],
  '--danger': ['number', 'constant', 'regexp'],
};

const INTERFACE_COLOURS: Record<string, readonly string[]> = {
  '--surface': ['editor.background', 'editorGutter.background'],
  '--surface-side': ['editor.lineHighlightBackground', 'diffEditor.unchangedRegionBackground'],
  '--surface-raised': ['editorWidget.background', 'editorHoverWidget.background', 'menu.background'],
  '--surface-hover': [
    'editor.inactiveSelectionBackground',
    'list.hoverBackground',
    'editor.wordHighlightBackground',
    'editor.wordHighlightTextBackground',
    'editorBracketMatch.background',
  ],
  '--surface-selected': ['editor.selectionBackground', 'editorSuggestWidget.selectedBackground'],
  '--border': ['editorIndentGuide.background1'],
  '--border-strong': [
    'editorWidget.border',
    'editorHoverWidget.border',
    'editorIndentGuide.activeBackground1',
  ],
  '--text': [
    'foreground',
    'editor.foreground',
    'editorLineNumber.activeForeground',
    'editorSuggestWidget.selectedForeground',
    'editorSuggestWidget.selectedIconForeground',
  ],
  '--text-muted': ['editorLineNumber.foreground'],
  '--accent': [
    'focusBorder',
    'textLink.foreground',
    'editorSuggestWidget.focusHighlightForeground',
    'list.highlightForeground',
  ],
  '--danger': ['editorError.foreground'],
  '--warning': ['editorWarning.foreground'],
  '--success-soft': ['diffEditor.insertedLineBackground'],
  '--danger-soft': ['diffEditor.removedLineBackground'],
};

const withColours = (table: Record<string, readonly string[]>): [string, string][] =>
  Object.entries(table).flatMap(([token, names]) =>
    names.map((name): [string, string] => [name, colour(token)]),
  );

/** Builds Monaco's theme from the page's design tokens, so that the two cannot drift apart. */
export function applyTheme(theme: Theme): void {
  editor.defineTheme('catwalk', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      ...withColours(TOKEN_COLOURS).map(([token, foreground]) => ({ token, foreground })),
      { token: 'comment', fontStyle: 'italic' },
      { token: 'function', fontStyle: 'bold' },
    ],
    colors: {
      ...Object.fromEntries(withColours(INTERFACE_COLOURS)),
      'diffEditor.insertedTextBackground': `${colour('--success')}26`,
      'diffEditor.removedTextBackground': `${colour('--danger')}26`,
    },
  });
  editor.setTheme('catwalk');
}
