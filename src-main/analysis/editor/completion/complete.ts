/** Works out what kind of thing belongs at the cursor. */
import { uniqueBy } from '../../../../src-shared/collections';
import type { Completion, Completions } from '../../../../src-shared/editor';
import type { Expression } from '../../../language/ast';
import { SourceFile, textOf, touches, type SyntaxNode } from '../../../language';
import { ARGUMENT_ROLES, callOf } from '../mentions/calls';
import { normalName } from '../mentions/mention';
import { ownersOf } from '../mentions/attributes';
import { plainText } from '../mentions/plain-text';
import { MODULE_SOURCE } from '../mentions/puppet';
import { rangeOf, type Cursor } from '../navigation';
import { pathAt, surroundingsOf, type SyntaxPath } from '../syntax-path';
import type { Workspace } from '../workspace';
import * as offer from './offers';
import type { NodeKnowledge } from './offers';

const WORD_BEFORE = /\$?[\w:]*$/;

interface Question extends SyntaxPath {
  readonly workspace: Workspace;
  readonly node: NodeKnowledge;
  /** Where the word at the cursor starts and ends. */
  readonly start: number;
  readonly offset: number;
  readonly typed: string;
}

export async function completionsAt(
  workspace: Workspace,
  cursor: Cursor,
  node: NodeKnowledge,
): Promise<Completions | null> {
  const file = workspace.file(cursor.path);
  if (!file) return null;
  const { source } = file;
  const offset = source.offsetAt(cursor.position);
  const before = source.text.slice(source.lineStart(cursor.position.line), offset).slice(-200);
  // A lone colon ends a title; only a pair joins a name.
  const typed = (WORD_BEFORE.exec(before)?.[0] ?? '').replace(/^(?:.*[^:])?:(?!:)(?<!::)/, '');
  const start = offset - typed.length;
  const answer = (items: readonly Completion[], from = start): Completions | null =>
    items.length > 0
      ? { range: rangeOf({ source, start: from, end: offset }), items: uniqueBy(items, ({ label }) => label) }
      : null;

  if (file.language === 'data')
    return answer(/^[\w:]*$/.test(before) ? offer.classParameterKeys(workspace) : [], offset - before.length);
  if (
    !file.parsed ||
    file.parsed.program.comments.some((comment) => comment.start < offset && offset <= comment.end)
  )
    return null;

  // A letter at the cursor makes a whole name of nothing, `$` or `apache::`, so that the parser gives it a place.
  const filler = /\w$/.test(typed) ? '' : /^(?:::)?[A-Z]/.test(typed) ? 'X' : 'x';
  const patched = new SourceFile(
    source.path,
    source.text.slice(0, offset) + filler + source.text.slice(offset),
  );
  const path = pathAt(workspace.parseSource(patched).program, offset + filler.length);
  const question = { ...path, workspace, node, start, offset, typed };

  const [inner] = path.nodes;
  // Typing a closing quote asks too, and wants no answer.
  if (inner?.kind !== 'string') return /['"]$/.test(before) ? null : answer(await itemsFor(question));
  const isQuoted = /^['"]/.test(textOf(inner));
  return answer(await namesFor(question, inner), inner.start + (isQuoted ? 1 : 0));
}

async function itemsFor(question: Question): Promise<Completion[]> {
  const { workspace, nodes, scope, offset, typed } = question;
  const [inner, parent] = nodes;
  switch (inner?.kind) {
    case 'variable': {
      const isDeclaring = parent?.kind === 'assignment' && parent.target === inner;
      return isDeclaring ? [] : offer.variables(workspace, scope, offset, typed, await question.node.facts());
    }
    case 'type-name':
      return offer.typeNames(workspace);
    case 'attribute':
      return touches(inner.name, offset) ? attributeNames(question, inner, parent) : [];
    case 'method-call':
      return touches(inner.name, offset) ? offer.functions(workspace) : [];
    case 'class':
      return inner.parent && touches(inner.parent, offset) ? offer.classes(workspace) : [];
    case 'word':
      return itemsForWord(question, inner);
    default:
      return [];
  }
}

async function itemsForWord(question: Question, word: Expression): Promise<Completion[]> {
  const { workspace, nodes, typed } = question;
  const parent = nodes[1];
  // `File { mo` reads as a title until its `=>` is typed.
  if (parent?.kind === 'resource' && parent.type !== word && parent.type.kind !== 'word') {
    return offer.attributes(workspace, ownersOf(parent.type), []);
  }
  const named = await namesFor(question, word);
  const isInclude =
    ARGUMENT_ROLES.get(callOf(parent)?.name.text ?? '')?.names === 'class' && named.length > 0;
  if (isInclude) return named;
  if (parent?.kind === 'block' || (parent?.kind === 'resource' && parent.type === word)) {
    return [...offer.resourceTypes(workspace), ...offer.keywords(workspace), ...offer.functions(workspace)];
  }
  const quoted = named.map((item) =>
    /^[a-z]\w*$/.test(item.label) ? item : { ...item, insert: `'${item.label}'` },
  );
  return typed === '' ? quoted : [...quoted, ...offer.functions(workspace)];
}

function attributeNames(
  { workspace }: Question,
  attribute: SyntaxNode & { kind: 'attribute' },
  parent: SyntaxNode | undefined,
): Completion[] {
  const { owners, given } = surroundingsOf(attribute, parent);
  const items = offer.attributes(workspace, owners, given);
  return attribute.value.kind === 'invalid' ? items : items.map((item) => ({ ...item, insert: undefined }));
}

/** What a word or a string may name, given what it stands in. */
async function namesFor({ workspace, nodes, node }: Question, text: Expression): Promise<Completion[]> {
  if (text.kind === 'string' && MODULE_SOURCE.test(text.value)) {
    return offer.moduleFiles(workspace, 'files', MODULE_SOURCE.exec(text.value)?.[0]);
  }
  const depth = nodes.findIndex(({ kind }, index) => index > 0 && kind !== 'array');
  const parent = nodes[depth];
  const child = nodes[depth - 1];
  switch (parent?.kind) {
    case 'access':
      return parent.target === child ? [] : keysOf(workspace, parent.target, node);
    case 'resource':
      return plainText(parent.type)?.value === 'class' ? offer.classes(workspace) : [];
    case 'attribute':
      return offer.attributeValues(
        workspace,
        surroundingsOf(parent, nodes[depth + 1]).owners,
        parent.name.text,
      );
    default: {
      const call = callOf(parent);
      const role = call && ARGUMENT_ROLES.get(call.name.text);
      const index = call?.args.findIndex((each) => each === child) ?? -1;
      if (call?.name.text === 'fact' && index === 0) return offer.dottedFacts(await node.facts());
      return role && (role.takesSeveral ? index >= 0 : index === 0) ? offer.forRole(workspace, role) : [];
    }
  }
}

async function keysOf(workspace: Workspace, target: Expression, node: NodeKnowledge): Promise<Completion[]> {
  if (target.kind === 'type-name') {
    const type = normalName(target.name);
    return type === 'class'
      ? offer.classes(workspace)
      : offer.titles(workspace, type, await node.compilation());
  }
  const keys: string[] = [];
  let root = target as Expression;
  for (; root.kind === 'access'; root = root.target) keys.unshift(plainText(root.keys[0])?.value ?? '');
  if (root.kind !== 'variable') return [];
  const name = root.name.replace(/^::/, '');
  return offer.factsBelow(await node.facts(), name === 'facts' ? keys : [name, ...keys]);
}
