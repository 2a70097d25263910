import type { TextVersions } from '../../../src-shared/api/apply';
import { groupBy } from '../../../src-shared/collections';
import type { Renameable, RenamePlan } from '../../../src-shared/editor';
import { FailureError } from '../../../src-shared/failure';
import { textOf, touches, type Span } from '../../language';
import { BYTE_ORDER_MARK, OverlayTree, withoutMark } from '../../source';
import { capitalizeSegments } from '../../values';
import { Ownership } from '../ownership';
import { findDefinition, manifestPathFor, type NamedDefinition } from './definitions';
import { attributesOf, documentationOf } from './documentation';
import type { Mention } from './mentions/mention';
import { definitionsOf, mentionsAt, mentionsFrom, rangeOf, type Cursor } from './navigation';
import { cautionsFor, reminderFor, type Subject } from './rename-cautions';
import { patternChanges, type TextChange } from './rename-patterns';
import { parametersOf } from './scopes';
import { ownerOf, resolve, type CodeSymbol } from './symbols';
import { Workspace } from './workspace';

const VARIABLE_NAME = /^[a-z_]\w*$/;
const DEFINITION_NAME = /^[a-z][a-z0-9_]*(?:::[a-z][a-z0-9_]*)*$/;
const RESERVED_VARIABLES = new Set(['name', 'title', 'facts', 'trusted', 'server_facts', 'module_name']);
const MAX_PADDING = 100;

interface Rewrite extends Pick<RenamePlan, 'count' | 'cautions'> {
  readonly files: ReadonlyMap<string, TextVersions>;
  readonly moves: readonly { from: string; to: string }[];
}

const refusal = (reason: string): FailureError => new FailureError('cannot-rename', reason);

function subjectAt(workspace: Workspace, cursor: Cursor): Subject {
  const [mention] = mentionsAt(workspace, cursor);
  const [symbol] = mention ? resolve(workspace, mention) : [];
  const { kind, name = '' } = (symbol && ownerOf(symbol)) ?? symbol ?? {};
  const definition = kind === 'class' || kind === 'type' ? findDefinition(workspace, kind, name) : undefined;
  const noun = symbol && nounFor(symbol, definition);
  if (!symbol || !noun) throw refusal('Only a variable, a parameter, a class or a define can be renamed.');

  const [home] = definitionsOf(workspace, symbol, cursor.path);
  if (!home || !workspace.parse(home.source.path)) {
    throw refusal(`${symbol.name} is not defined in this codebase's Puppet code, so it cannot be renamed.`);
  }
  if (!new Ownership(workspace).isOwn(home.source.path)) {
    throw refusal(`${symbol.name} belongs to a third-party module, whose next update would undo the change.`);
  }
  return { symbol, definition, noun, name: symbol.name };
}

function nounFor({ kind, name }: CodeSymbol, definition: NamedDefinition | undefined): string | undefined {
  if (kind === 'variable')
    return parametersOf(definition).some((each) => each.name.text === name) ? 'parameter' : 'variable';
  if (kind === 'class') return 'class';
  return kind === 'type' && definition?.kind === 'define' ? 'define' : undefined;
}

export function prepareRename(workspace: Workspace, cursor: Cursor): Renameable {
  const { noun, name } = subjectAt(workspace, cursor);
  const [mention] = mentionsAt(workspace, cursor);
  const { position } = cursor;
  const range =
    mention &&
    rangeOf(
      touches(mention.span, mention.span.source.offsetAt(position))
        ? mention.span
        : (mention.extent ?? mention.span),
    );
  return { noun, name, range: range ?? { start: position, end: position } };
}

/** `saved` is the codebase without its unsaved text, if it has any. */
export function planRename(
  workspace: Workspace,
  cursor: Cursor,
  typedName: string,
  saved?: Workspace,
): RenamePlan {
  const subject = subjectAt(workspace, cursor);
  const newName = typedName.trim().replace(/^\$/, '');
  const { files, moves, count, cautions } = rewrite(workspace, subject, newName, cursor.path);
  // A file cannot move unsaved. The saved files then get a rename of their own, which holds nothing that was typed.
  const isWritten = !saved || moves.length > 0;
  const onDisk = saved && isWritten ? rewriteSaved(saved, subject, newName, cursor.path) : files;
  const unchanged = ({ tree }: Workspace, path: string): TextVersions => {
    const text = tree.readText(path) ?? null;
    return { before: text, after: text };
  };
  return {
    files: [...new Set([...files.keys(), ...onDisk.keys()])].map((path) => ({
      path,
      movesTo: moves.find(({ from }) => from === path)?.to,
      shown: files.get(path) ?? unchanged(workspace, path),
      saved: isWritten ? (onDisk.get(path) ?? unchanged(saved ?? workspace, path)) : undefined,
    })),
    renamed:
      subject.noun === 'variable'
        ? undefined
        : { from: subject.name, to: newName, parameterOf: ownerOf(subject.symbol)?.name },
    count,
    cautions,
    reminder: reminderFor(subject),
  };
}

function rewriteSaved(saved: Workspace, subject: Subject, newName: string, path: string): Rewrite['files'] {
  const definition = findDefinition(saved, subject.noun === 'class' ? 'class' : 'type', subject.name);
  const home = subject.definition?.source.path;
  if (!definition || definition.source.path !== home)
    throw refusal(`${subject.name} is not saved yet. Save ${home} first.`);
  return rewrite(saved, { ...subject, definition }, newName, path).files;
}

function rewrite(workspace: Workspace, subject: Subject, newName: string, start: string): Rewrite {
  const { symbol } = subject;
  if (symbol.kind === 'variable') checkVariableName(workspace, subject, newName);
  else checkDefinitionName(workspace, subject, newName);

  const mentions = mentionsFrom(workspace, symbol, start);
  const patterns = patternChanges(workspace, subject, newName);
  checkEditable(workspace, mentions);
  const spans = [...mentions.map(({ span }) => span), ...documentedAt(subject)];
  const changes = [...spans.map((span) => changeAt(span, newName)), ...patterns.changes];
  const files = new Map(
    [...groupBy(changes, ({ span }) => span.source.path)].map(([path, own]) => {
      const before = workspace.tree.readText(path) ?? '';
      // Spans do not count a byte order mark.
      const mark = before.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
      return [path, { before, after: mark + replaced(withoutMark(before), own) }];
    }),
  );
  const moves = symbol.kind === 'variable' ? [] : movesFor(workspace, subject, newName);

  const after = workspaceAfter(workspace, { files, moves });
  checkMeaningKept(after, subject, mentions, newName, moves.find(({ from }) => from === start)?.to ?? start);
  const cautions = cautionsFor(after, subject, [...files.keys()], patterns.captures);
  return { files, moves, count: changes.length, cautions };
}

function checkVariableName(workspace: Workspace, { symbol, noun }: Subject, name: string): void {
  if (!VARIABLE_NAME.test(name)) {
    throw refusal(
      `A ${noun}'s name begins with a lower-case letter or '_', and has only letters, digits and '_'.`,
    );
  }
  if (RESERVED_VARIABLES.has(name)) throw refusal(`Puppet itself sets $${name}.`);
  const owner = noun === 'parameter' ? ownerOf(symbol) : undefined;
  if (owner && attributesOf(workspace, owner).some((each) => each.name === name)) {
    throw refusal(`${owner.name} already takes a parameter named ${name}.`);
  }
}

function checkDefinitionName(workspace: Workspace, { noun, definition }: Subject, name: string): void {
  if (!DEFINITION_NAME.test(name) || workspace.dialect.grammar.keywords.has(name)) {
    throw refusal(`The name of a ${noun} is lower-case words joined by '::', such as profile::web.`);
  }
  if (documentationOf(workspace, 'class', name) ?? documentationOf(workspace, 'type', name)) {
    throw refusal(`There is already a class or a type named ${name}.`);
  }
  const others = (definition && workspace.parse(definition.source.path)?.program.definitions) || [];
  const isNested = others.some(
    (other) =>
      other !== definition && definition && other.start < definition.end && definition.start < other.end,
  );
  if (isNested) throw refusal('Nested definitions share their names. Move each to a file of its own first.');
}

function checkEditable(workspace: Workspace, mentions: readonly Mention[]): void {
  const ownership = new Ownership(workspace);
  for (const mention of mentions) {
    const { path } = mention.span.source;
    if (!ownership.isOwn(path)) throw refusal(`${path} uses this name, and belongs to a third-party module.`);
    if (workspace.parse(path)?.diagnostics.some(({ code }) => code === 'syntax')) {
      throw refusal(`${path} has a syntax error, so some uses might be missed. Mend that first.`);
    }
    const meanings = new Set(resolve(workspace, mention).map(({ within }) => within));
    if (meanings.size > 1)
      throw refusal(`${path} is also rendered elsewhere, where this name is another variable.`);
  }
}

/** A parameter's `@param` line, in the comment above its class or define. */
function documentedAt({ definition, noun, name }: Subject): Span[] {
  if (!definition || noun !== 'parameter') return [];
  const { source } = definition;
  const tags = new RegExp(`(?<=# *(?:@param +(?:\\[.*\\] +)?|\\[\\*))${name}\\b`, 'g');
  const above = /(?:^[ \t]*#.*\r?\n)*[ \t]*$(?![^])/m.exec(source.text.slice(0, definition.start));
  return [...(above?.[0] ?? '').matchAll(tags)].map(({ index }) => {
    const start = (above?.index ?? 0) + index;
    return { source, start, end: start + name.length };
  });
}

/** Keeps capitals, and keeps an `=` or `=>` that was lined up with its neighbours where it is. */
function changeAt(span: Span, newName: string): TextChange {
  const written = textOf(span);
  const text = /^[A-Z]/.test(written) ? capitalizeSegments(newName) : newName;
  const padding = /^ {2,}(?==>? )/.exec(span.source.text.slice(span.end, span.end + MAX_PADDING))?.[0];
  if (!padding) return { span, text };
  return {
    span: { ...span, end: span.end + padding.length },
    text: `${text} `.padEnd(written.length + padding.length),
  };
}

function replaced(text: string, changes: readonly TextChange[]): string {
  let result = '';
  let done = 0;
  for (const change of changes.toSorted((one, other) => one.span.start - other.span.start)) {
    result += text.slice(done, change.span.start) + change.text;
    done = change.span.end;
  }
  return result + text.slice(done);
}

function movesFor(workspace: Workspace, { definition, name }: Subject, newName: string): Rewrite['moves'] {
  const from = definition?.source.path;
  if (!from || !workspace.modules.owning(from)) return [];
  const to = manifestPathFor(workspace, newName);
  if (!to) {
    const [moduleName] = newName.split('::');
    throw refusal(
      `There is no module ${moduleName}. Puppet finds a definition by the module that its name begins with.`,
    );
  }
  if (from !== manifestPathFor(workspace, name) || workspace.parse(from)?.program.definitions.length !== 1) {
    throw refusal(`${from} is not for ${name} alone. Move the definition to a file of its own first.`);
  }
  if (workspace.tree.kind(to)) throw refusal(`${to} already exists.`);
  if (!new Ownership(workspace).isOwn(to)) throw refusal(`${to} would be in a third-party module.`);
  return [{ from, to }];
}

function workspaceAfter(
  { tree, settings }: Workspace,
  { files, moves }: Pick<Rewrite, 'files' | 'moves'>,
): Workspace {
  const overlay: Record<string, string | null> = Object.fromEntries(
    [...files].map(([path, { after }]) => [path, after]),
  );
  for (const { from, to } of moves) Object.assign(overlay, { [to]: overlay[from], [from]: null });
  return new Workspace(new OverlayTree(tree, overlay), settings);
}

/** The new name must mean this thing in exactly the places where the old one did. */
function checkMeaningKept(
  after: Workspace,
  { symbol }: Subject,
  mentions: readonly Mention[],
  newName: string,
  from: string,
): void {
  const { length } = mentionsFrom(after, { ...symbol, name: newName }, from);
  if (length > mentions.length)
    throw refusal(`The name ${newName} is already in use here, and would change its meaning.`);
  if (length < mentions.length)
    throw refusal(`Another ${newName} would hide this one in some of the places that use it.`);
}
