/** Hover, completion and signature help. */
import { CompletionItemKind, MarkupKind } from 'vscode-languageserver/node';
import type * as Lsp from 'vscode-languageserver/node';
import type { Place } from '../../../../src-shared/diagnostic';
import type { Completion, HoverPart } from '../../../../src-shared/editor';
import { escapeMarkdown } from '../../../../src-shared/pages/markdown';
import { isPuppetfile } from '../document';
import type { Viewer } from '../files';
import type { OpenFile } from '../workspace';
import { askSoon, cursorAt } from './cursor';
import { hoverOfPin } from './puppetfile';
import { KINDS } from './symbols';

const placeText = ({ file = '', line }: Place): string => (line === undefined ? file : `${file}:${line}`);

const asPlainText = (part: HoverPart): string =>
  part.kind === 'text' && part.place ? `${part.text} ${placeText(part.place)}` : part.text;

/** Text from a codebase is escaped, so that it stays text. */
async function asMarkdown(part: HoverPart, view: Viewer): Promise<string> {
  if (part.kind === 'code') {
    const longestRun = (part.text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
    const fence = '`'.repeat(longestRun + 1);
    return `${fence}puppet\n${part.text}\n${fence}`;
  }
  const text = escapeMarkdown(part.text);
  if (part.kind === 'heading') return `**${text}**`;
  const { place } = part;
  if (place?.file === undefined) return text;
  const { uri } = await view(place.file);
  return `${text} [${escapeMarkdown(placeText(place))}](<${uri}#L${place.line ?? 1}>)`;
}

export async function hover(
  file: OpenFile,
  { position }: Lsp.HoverParams,
  signal: AbortSignal,
): Promise<Lsp.Hover | null> {
  const { service, editor, files, nodes } = file.codebase;
  const { path, lines } = file.document;
  const found = isPuppetfile(path)
    ? await hoverOfPin(file, position.line + 1, signal)
    : await askSoon(file, position, signal, (cursor) => service.call('editor/hover', cursor, { signal }));
  if (!found) return null;
  const node = found.provisional && nodes.nodeOf(path);
  const parts: HoverPart[] = node
    ? [...found.parts, { kind: 'text', text: `${node} has not been compiled yet.` }]
    : found.parts;
  if (parts.length === 0) return null;
  const view = files.viewer();
  const contents =
    editor.can.textDocument?.hover?.contentFormat?.[0] === MarkupKind.Markdown
      ? {
          kind: MarkupKind.Markdown,
          value: (await Promise.all(parts.map((part) => asMarkdown(part, view)))).join('\n\n'),
        }
      : { kind: MarkupKind.PlainText, value: parts.map(asPlainText).join('\n\n') };
  return { contents, range: lines.range(found.range) };
}

const COMPLETION_KINDS: Record<Completion['kind'], keyof typeof CompletionItemKind> = {
  ...KINDS,
  fact: 'Variable',
  value: 'Value',
  keyword: 'Keyword',
  file: 'File',
};

export async function completions(
  file: OpenFile,
  { position }: Lsp.CompletionParams,
  signal: AbortSignal,
): Promise<Lsp.CompletionList> {
  const { lines } = file.document;
  const found = await file.codebase.service.call('editor/completions', cursorAt(file, position), { signal });
  if (!found) return { isIncomplete: false, items: [] };
  const range = lines.range(found.range);
  const items = found.items.map(({ label, kind, insert = label, detail, documentation }, index) => ({
    label,
    kind: CompletionItemKind[COMPLETION_KINDS[kind]],
    detail,
    documentation,
    textEdit: { range, newText: insert },
    sortText: String(index).padStart(6, '0'),
  }));
  return { isIncomplete: false, items };
}

export async function signatureHelp(
  file: OpenFile,
  { position }: Lsp.SignatureHelpParams,
  signal: AbortSignal,
): Promise<Lsp.SignatureHelp | null> {
  const { service, editor } = file.codebase;
  const help = await service.call(
    'editor/signature',
    { ...cursorAt(file, position), atOnce: true },
    { signal },
  );
  if (!help) return null;
  const { labelOffsetSupport } =
    editor.can.textDocument?.signatureHelp?.signatureInformation?.parameterInformation ?? {};
  const signatures = help.signatures.map(
    ({ label, documentation, parameters, activeParameter }): Lsp.SignatureInformation => ({
      label,
      documentation,
      activeParameter: activeParameter < 0 ? undefined : activeParameter,
      parameters: parameters.map(({ start, end, documentation }) => ({
        label: labelOffsetSupport ? [start, end] : label.slice(start, end),
        documentation,
      })),
    }),
  );
  const { activeSignature } = help;
  return { signatures, activeSignature, activeParameter: signatures[activeSignature]?.activeParameter };
}
