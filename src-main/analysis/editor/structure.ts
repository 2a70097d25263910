/** A file's outline, its folds and its own problems. */
import type { FileStructure, Fold, OutlineItem, SymbolKind } from '../../../src-shared/editor';
import { shorten } from '../../../src-shared/wording';
import type { Program } from '../../language/ast';
import { lineOf, textOf, walk, type Span, type SyntaxNode } from '../../language';
import { topLevelKeys } from './mentions/data';
import { rangeOf } from './navigation';
import { assignedBy, parametersOf } from './scopes';
import type { Workspace } from './workspace';

export function structureOf(workspace: Workspace, path: string): FileStructure {
  const file = workspace.file(path);
  if (!file?.parsed) {
    const keys = file?.language === 'data' ? topLevelKeys(file.source) : [];
    const outline = keys.map(({ name, span, nameSpan }) => item('key', name, '', span, nameSpan));
    return { outline, folds: [], diagnostics: [] };
  }
  const { program, diagnostics } = file.parsed;
  // A plan is Bolt's, in a dialect of its own that no catalog uses.
  const isPlan = /(?:^|\/)plans\//.test(path) && !path.includes('manifests/');
  return {
    outline: outlineOf(program),
    folds: foldsOf(program),
    diagnostics: isPlan ? [] : [...diagnostics],
  };
}

const brief = (span: Span): string => shorten(textOf(span).slice(0, 400).replace(/\s+/g, ' '), 80);

function item(kind: SymbolKind, name: string, detail: string, span: Span, nameSpan: Span): OutlineItem {
  return { kind, name, detail, range: rangeOf(span), nameRange: rangeOf(nameSpan), children: [] };
}

export function itemsFor(node: SyntaxNode): OutlineItem[] {
  switch (node.kind) {
    case 'class':
    case 'define':
    case 'function':
      return [item(node.kind, node.name || node.kind, node.kind, node, node.nameSpan)];
    case 'type-alias':
      return [item('type', node.name, 'type', node, node.nameSpan)];
    case 'node':
      return [
        item('node', node.matches.map(brief).join(', ') || 'node', 'node', node, node.matches[0] ?? node),
      ];
    case 'resource':
      return node.bodies.map((body) => {
        const whole = node.bodies.length === 1 ? node : body;
        return item('resource', `${brief(node.type)} ${brief(body.title)}`, '', whole, body.title);
      });
    case 'assignment':
      return assignedBy(node.target).map((variable) =>
        item('variable', `$${variable.name}`, '', node, variable),
      );
    default:
      return [];
  }
}

function outlineOf(program: Program): OutlineItem[] {
  const outline: OutlineItem[] = [];
  const listAt: OutlineItem[][] = [];
  walk(program, (node, { length: depth }) => {
    const list = listAt[depth - 1] ?? outline;
    const items = itemsFor(node);
    list.push(...items);
    const inner = ('body' in node && items[0]?.children) || list;
    listAt[depth] = inner;
    if (node.kind === 'lambda') return;
    for (const parameter of parametersOf(node)) {
      const { name, type } = parameter;
      inner.push(item('parameter', `$${name.text}`, type ? brief(type) : '', parameter, name));
    }
  });
  return outline;
}

// prettier-ignore
const BRACKETED = new Set<SyntaxNode['kind']>([
  'block', 'array', 'hash', 'access', 'case', 'selector',
  'resource', 'resource-defaults', 'resource-override', 'collector',
]);

function foldsOf(program: Program): Fold[] {
  const { source } = program;
  const folds = commentFolds(program);
  const add = (firstLine: number, lastLine: number): void => {
    if (lastLine > firstLine) folds.push({ firstLine, lastLine, isComment: false });
  };
  // The closing bracket's line stays in view, as it may go on with `else {`.
  const addBracketed = (span: Span): void => add(lineOf(span), source.lineAt(span.end) - 1);
  walk(program.body, (node) => {
    if (node.kind === 'heredoc') add(lineOf(node), source.lineAt(node.body.end - 1));
    else if (BRACKETED.has(node.kind) && node !== program.body) addBracketed(node);
    else if ('parameterListSpan' in node && node.parameterListSpan) addBracketed(node.parameterListSpan);
  });
  return folds;
}

function commentFolds({ source, comments }: Program): Fold[] {
  const runs: Fold[] = [];
  for (const comment of comments) {
    const firstLine = lineOf(comment);
    if (source.text.slice(source.lineStart(firstLine), comment.start).trim() !== '') continue;
    const lastLine = source.lineAt(comment.end);
    const run = runs.at(-1);
    if (run?.lastLine === firstLine - 1) run.lastLine = lastLine;
    else runs.push({ firstLine, lastLine, isComment: true });
  }
  return runs.filter(({ firstLine, lastLine }) => lastLine > firstLine);
}
