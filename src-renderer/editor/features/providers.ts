/** Answers Monaco's questions from the service. */
import type { Diagnostic, Fix, Place } from '../../../src-shared/diagnostic';
import type { Completion, OutlineItem, Signature, SymbolKind } from '../../../src-shared/editor';
import { applyQuickFix } from '../../problems/quick-fix';
import { openPlace, useWorkbench } from '../../store';
import { toastError } from '../../ui';
import { documentAt } from '../documents/registry';
import { toMonacoRange } from '../monaco/ranges';
import { monaco } from '../monaco/setup';
import { ask, cursorAt } from './ask';
import { registerDefinitions } from './definitions';
import { hoverText, OPEN_PLACE_COMMAND, plainText } from './hover-text';
import { currentMarks } from './markers';

const { languages } = monaco;

const APPLY_FIX_COMMAND = 'catwalk.applyFix';
const PUPPET = ['puppet', 'epp'];
const ANY_WITH_NAMES = [...PUPPET, 'erb', 'yaml', 'ruby'];

export function registerProviders(): void {
  monaco.editor.registerCommand(OPEN_PLACE_COMMAND, (_services, place: Place) => openPlace(place));
  monaco.editor.registerCommand(APPLY_FIX_COMMAND, (_services, apply: () => Promise<void>) =>
    apply().catch(toastError),
  );
  registerDefinitions(ANY_WITH_NAMES);
  languages.registerHoverProvider(ANY_WITH_NAMES, hovers);
  languages.registerCompletionItemProvider([...PUPPET, 'yaml'], completions);
  languages.registerSignatureHelpProvider(PUPPET, signatures);
  languages.registerDocumentSymbolProvider([...PUPPET, 'yaml'], outlines);
  languages.registerFoldingRangeProvider(PUPPET, folds);
  languages.registerCodeActionProvider('*', quickFixes);
}

const hovers: monaco.languages.HoverProvider = {
  async provideHover(model, position, token) {
    const hover = await ask('editor/hover', cursorAt(model, position), token);
    return hover && { range: toMonacoRange(hover.range), contents: [hoverText(hover.parts)] };
  },
};

type KindName = keyof typeof languages.SymbolKind & keyof typeof languages.CompletionItemKind;

const KINDS: Record<SymbolKind, KindName> = {
  class: 'Class',
  define: 'Struct',
  node: 'Module',
  function: 'Function',
  type: 'Interface',
  resource: 'Field',
  parameter: 'Property',
  variable: 'Variable',
  key: 'Constant',
};

const COMPLETION_KINDS: Record<Completion['kind'], keyof typeof languages.CompletionItemKind> = {
  ...KINDS,
  fact: 'Constant',
  value: 'Value',
  keyword: 'Keyword',
  file: 'File',
};

const completions: monaco.languages.CompletionItemProvider = {
  triggerCharacters: ['$', '[', "'", '"', '.', '/'],
  async provideCompletionItems(model, position, _context, token) {
    const found = await ask('editor/completions', cursorAt(model, position), token);
    if (!found) return { suggestions: [] };
    const suggestions = found.items.map(({ label, kind, insert, detail, documentation }, index) => ({
      label: { label, description: detail },
      kind: languages.CompletionItemKind[COMPLETION_KINDS[kind]],
      insertText: insert ?? label,
      documentation,
      range: toMonacoRange(found.range),
      sortText: String(index).padStart(6, '0'),
    }));
    return { suggestions };
  },
};

const toSignature = ({
  label,
  documentation,
  parameters,
  activeParameter,
}: Signature): monaco.languages.SignatureInformation => ({
  label,
  documentation: plainText(documentation),
  activeParameter,
  parameters: parameters.map(({ start, end, documentation }) => ({ label: [start, end], documentation })),
});

const signatures: monaco.languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: ['(', ',', '>'],
  async provideSignatureHelp(model, position, token) {
    const help = await ask('editor/signature', cursorAt(model, position), token);
    if (!help) return undefined;
    const value = { ...help, signatures: help.signatures.map(toSignature), activeParameter: 0 };
    return { value, dispose: () => undefined };
  },
};

function fileOf(model: monaco.editor.ITextModel): { path: string; rev?: string } | undefined {
  const document = documentAt(model.uri);
  return document && { path: document.path, rev: document.rev };
}

const toSymbol = ({
  name,
  detail,
  kind,
  range,
  nameRange,
  children,
}: OutlineItem): monaco.languages.DocumentSymbol => ({
  name,
  detail,
  kind: languages.SymbolKind[KINDS[kind]],
  tags: [],
  range: toMonacoRange(range),
  selectionRange: toMonacoRange(nameRange),
  children: children.map(toSymbol),
});

const outlines: monaco.languages.DocumentSymbolProvider = {
  provideDocumentSymbols: async (model, token) =>
    (await ask('editor/structure', fileOf(model), token))?.outline.map(toSymbol),
};

const folds: monaco.languages.FoldingRangeProvider = {
  provideFoldingRanges: async (model, _context, token) =>
    (await ask('editor/structure', fileOf(model), token))?.folds.map(
      ({ firstLine, lastLine, isComment }) => ({
        start: firstLine,
        end: lastLine,
        kind: isComment ? languages.FoldingRangeKind.Comment : undefined,
      }),
    ),
};

/** A fix that has to be checked by a compile is worked out only when it is wanted. */
async function fixesFor(diagnostic: Diagnostic, token: monaco.CancellationToken): Promise<Fix[]> {
  const { node, rev } = useWorkbench.getState();
  if (rev !== undefined) return [];
  if (diagnostic.fixes?.length || node === undefined) return diagnostic.fixes ?? [];
  return (await ask('explain/fixes', { node, diagnostic }, token)) ?? [];
}

const quickFixes: monaco.languages.CodeActionProvider = {
  async provideCodeActions(model, { startLineNumber, endLineNumber }, _context, token) {
    const marks = currentMarks(model).filter(
      ({ range }) => startLineNumber <= range.startLineNumber && range.startLineNumber <= endLineNumber,
    );
    const diagnostics = new Set(marks.map(({ diagnostic }) => diagnostic));
    const version = model.getVersionId();
    const isCurrent = (): boolean => !model.isDisposed() && model.getVersionId() === version;
    const offers = [...diagnostics].map(async (diagnostic) =>
      (await fixesFor(diagnostic, token)).map((fix) => ({
        title: fix.title,
        apply: () => applyQuickFix(diagnostic, fix, isCurrent),
      })),
    );
    const actions = (await Promise.all(offers)).flat().map(({ title, apply }, index) => ({
      title,
      kind: 'quickfix',
      isPreferred: index === 0,
      command: { id: APPLY_FIX_COMMAND, title, arguments: [apply] },
    }));
    return { actions, dispose: () => undefined };
  },
};
