/** The names in a manifest or an EPP template. */
import type { Dialect } from '../../../compiler/settings';
import type * as Syntax from '../../../language/ast';
import { textOf, type SyntaxNode } from '../../../language';
import { coreType } from '../../../values';
import { assignedBy, parametersOf, walkWithScopes, type Scope } from '../scopes';
import { addAttributeArguments, addAttributeRead, addAttributes, addQuery, ownersOf } from './attributes';
import { ARGUMENT_ROLES, callOf, type NamedCall } from './calls';
import { Mentions, normalName, type Mention } from './mention';
import { flattened, plainText, plainTexts } from './plain-text';
import { addErbVariables } from './ruby';

export const MODULE_SOURCE = /^puppet:\/\/[^/]*\/modules\//;

/** `file`, for `file`, `File`, `'file'` and `File['/a']`. */
function typeNameOf(node: Syntax.Expression): string | undefined {
  if (node.kind === 'access') return typeNameOf(node.target);
  const written = node.kind === 'type-name' ? node.name : plainText(node)?.value;
  return written && normalName(written);
}

export function mentionsInProgram(program: Syntax.Program, isTemplate: boolean, dialect: Dialect): Mention[] {
  const mentions = new Mentions(program.source);
  const assigned = new Set<SyntaxNode>();
  walkWithScopes(program, isTemplate, (node, scope) => {
    for (const { name } of parametersOf(node)) {
      mentions.variable(name.text, name.end - name.text.length, scope, name, true);
    }
    if (node.kind === 'assignment') assignedBy(node.target).forEach((variable) => assigned.add(variable));
    else if (node.kind === 'variable') {
      mentions.variable(node.name, node.end - node.name.length, scope, node, assigned.has(node));
    } else addNames(mentions, node, scope, dialect);
  });
  return mentions.found;
}

function addNames(mentions: Mentions, node: SyntaxNode, scope: Scope, dialect: Dialect): void {
  switch (node.kind) {
    case 'class':
    case 'define':
    case 'function':
    case 'type-alias':
      return addDefinition(mentions, node);
    case 'type-name':
      return node.name === 'Class' ? undefined : mentions.name('type', node.name, node.start);
    case 'access':
      addAttributeRead(mentions, node);
      return node.target.kind === 'type-name'
        ? addTitles(mentions, node.target, node.keys, false)
        : undefined;
    case 'resource':
      return addDeclaration(mentions, node);
    case 'collector':
      addQuery(mentions, ownersOf(node.type), node.query);
      return addAttributes(mentions, ownersOf(node.type), node.attributes);
    case 'resource-defaults':
      return addAttributes(mentions, ownersOf(node.type), node.attributes);
    case 'resource-override':
      return addAttributes(mentions, ownersOf(node.target), node.attributes);
    case 'string':
      if (!MODULE_SOURCE.test(node.value)) return;
      return mentions.add(
        { kind: 'file', folder: 'files', name: node.value.replace(MODULE_SOURCE, '') },
        node,
      );
    default: {
      const call = callOf(node);
      if (call) addCall(mentions, call, scope, dialect);
    }
  }
}

function addDefinition(mentions: Mentions, node: Exclude<Syntax.Definition, Syntax.NodeDefinition>): void {
  const kind = node.kind === 'class' || node.kind === 'function' ? node.kind : 'type';
  mentions.add({ kind, name: normalName(node.name) }, node.nameSpan, { defines: true });
  if (node.kind === 'class' && node.parent) mentions.name('class', node.parent.text, node.parent.start);
}

function addDeclaration(mentions: Mentions, { type, bodies }: Syntax.ResourceDeclaration): void {
  const written = plainText(type);
  if (written && written.value !== 'class') mentions.name('type', written.value, written.start, type);
  for (const { title, attributes } of bodies) {
    addTitles(mentions, type, [title], true);
    const titles = title.kind === 'default' ? bodies.map((body) => body.title) : [title];
    addAttributes(mentions, ownersOf(type, ...titles), attributes);
  }
}

function addTitles(
  mentions: Mentions,
  typeNode: Syntax.Expression,
  titles: readonly Syntax.Expression[],
  defines: boolean,
): void {
  const type = typeNameOf(typeNode);
  const [named] = type === 'resource' ? plainTexts(titles.slice(0, 1)) : [];
  if (named) mentions.name('type', named.value, named.start, named.node);
  if (type === 'class') {
    for (const { value, start, node } of plainTexts(titles)) mentions.name('class', value, start, node);
  } else if (type && !isDataType(type)) {
    for (const title of flattened(titles)) {
      if (title.kind !== 'string' && title.kind !== 'word' && !isComputedTitle(title)) continue;
      const name = 'value' in title && typeof title.value === 'string' ? title.value : textOf(title);
      mentions.add({ kind: 'resource', type, name }, title, { defines });
    }
  }
}

/** The strings in `Enum['a']` or `Optional['key']` are no titles. */
const isDataType = (name: string): boolean => coreType(name) !== undefined;

const isComputedTitle = ({ kind }: SyntaxNode): boolean => kind === 'variable' || kind === 'interpolation';

function addCall(mentions: Mentions, { name, args }: NamedCall, scope: Scope, dialect: Dialect): void {
  mentions.name('function', name.text, name.start);
  addAttributeArguments(mentions, { name, args });
  if (normalName(name.text) === 'defined') addDefined(mentions, args, scope);
  const role = ARGUMENT_ROLES.get(normalName(name.text));
  if (!role) return;
  const named = role.takesSeveral ? args : args.slice(0, 1);
  if (role.names === 'erb') {
    for (const text of named)
      addErbVariables(mentions, text.kind === 'heredoc' ? text.body : text, scope, dialect);
    return;
  }
  for (const { value, start, node } of plainTexts(role.names === 'key' ? named.map(keyIn) : named)) {
    if (role.names === 'key') mentions.key(value, start, node);
    else if (role.names === 'variable') mentions.variable(value.replace(/\..*/s, ''), start, scope, node);
    else if (role.names === 'class' || role.names === 'type') mentions.name(role.names, value, start, node);
  }
  if (role.names === 'files' || role.names === 'templates')
    addFiles(mentions, role.names, named, args[1], scope);
}

/** `lookup` also takes its key as the `name` in a hash of options. */
function keyIn(argument: Syntax.Expression): Syntax.Expression {
  const entries = argument.kind === 'hash' ? argument.entries : [];
  return entries.find(({ key }) => plainText(key)?.value === 'name')?.value ?? argument;
}

/** Each string names a variable, or else a class or a type. Those two never share a name. */
function addDefined(mentions: Mentions, args: readonly Syntax.Expression[], scope: Scope): void {
  for (const { value, start, node } of plainTexts(args)) {
    if (value.startsWith('$')) mentions.variable(value.slice(1), start + 1, scope, node);
    else for (const kind of ['class', 'type'] as const) mentions.name(kind, value, start, node);
  }
}

function addFiles(
  mentions: Mentions,
  folder: 'files' | 'templates',
  paths: readonly Syntax.Expression[],
  second: Syntax.Expression | undefined,
  scope: Scope,
): void {
  for (const path of paths) {
    const name = pathOf(path);
    if (name === undefined) continue;
    mentions.add({ kind: 'file', folder, name, scope }, path);
    const keys = second?.kind === 'hash' ? second.entries.map(({ key }) => key) : [];
    for (const { value, start, node } of plainTexts(keys)) {
      const span = mentions.span(start, value.length);
      mentions.add({ kind: 'template-argument', template: name, name: value }, span, { extent: node });
    }
  }
}

/** Stands for the name of the file's own module in a path. */
export const OWN_MODULE = '${module_name}';

function pathOf(node: Syntax.Expression): string | undefined {
  if (node.kind === 'string') return node.value;
  const [first, second, third] = node.kind === 'interpolation' ? node.parts : [];
  const isOwn =
    first?.kind === 'variable' && first.name === 'module_name' && second?.kind === 'string' && !third;
  return isOwn ? OWN_MODULE + second.value : undefined;
}
