/** What a mention refers to, once the other files are taken into account. */
import type { ClassDefinition } from '../../language/ast';
import { baseName } from '../../source';
import { findDefinition, findFile, type NameKind } from './definitions';
import { leafOf, normalName, qualifierOf, type Mention, type Referent } from './mentions/mention';
import { chainOf, declarationsOf, parametersOf, scopeId, TOP_SCOPE, type Scope } from './scopes';
import { languageOf, type Workspace } from './workspace';

/**
 * A class's parameter is one `variable`, whether it is named as `$servers`, `$ntp::servers`, `servers =>`,
 * `@servers` or the Hiera key `ntp::servers`.
 */
export interface CodeSymbol {
  readonly kind: NameKind | 'variable' | 'key' | 'resource' | 'file';
  readonly name: string;
  /** A variable's scope, or a resource's type. */
  readonly within?: string;
}

export const isSame = (one: CodeSymbol, other: CodeSymbol): boolean =>
  one.kind === other.kind && one.name === other.name && one.within === other.within;

const variable = (within: string, name: string): CodeSymbol => ({ kind: 'variable', within, name });

/** The class or type whose variable this is. */
export function ownerOf({
  kind,
  within = '',
}: CodeSymbol): { kind: 'class' | 'type'; name: string } | undefined {
  const [ownerKind, name = ''] = within.split(' ');
  return kind === 'variable' && (ownerKind === 'class' || ownerKind === 'type')
    ? { kind: ownerKind, name }
    : undefined;
}

/** Several only for a variable in a template that several classes render. */
export function resolve(workspace: Workspace, mention: Mention): CodeSymbol[] {
  const { target, span, defines } = mention;
  const { path } = span.source;
  switch (target.kind) {
    case 'class':
    case 'type':
      return [{ kind: target.kind, name: defines ? target.name : qualify(workspace, target.kind, mention) }];
    case 'function':
      return [{ kind: target.kind, name: target.name }];
    case 'key':
      return [parameterFor(workspace, target.name) ?? { kind: 'key', name: target.name }];
    case 'class-of-key':
      return parameterFor(workspace, target.name) ? [{ kind: 'class', name: qualifierOf(target.name) }] : [];
    case 'attribute': {
      const owner = qualify(workspace, target.owner.kind, { ...mention, target: target.owner });
      return [variable(scopeId(target.owner.kind, owner), target.name)];
    }
    case 'template-argument': {
      const template = findFile(workspace, 'templates', target.template, path);
      return template ? [variable(scopeId('template', template), target.name)] : [];
    }
    case 'resource':
      return [{ kind: 'resource', within: target.type, name: target.name }];
    case 'file': {
      const file = findFile(workspace, target.folder, target.name, path);
      return file ? [{ kind: 'file', name: file }] : [];
    }
    case 'variable':
      return resolveVariable(workspace, target, mention);
  }
}

/** Puppet 3 looks for a name inside each enclosing namespace before it looks at the top. */
function qualify(workspace: Workspace, kind: NameKind, { target: { name }, span }: Mention): string {
  const { source, start } = span;
  if (!workspace.dialect.relativeNames || source.text.endsWith('::', start)) return name;
  const around = workspace
    .parse(source.path)
    ?.program.definitions.find((each) => each.start <= start && start < each.end);
  let namespace = around && around.kind !== 'node' ? normalName(around.name) : '';
  for (; namespace !== ''; namespace = qualifierOf(namespace)) {
    if (findDefinition(workspace, kind, `${namespace}::${name}`)) return `${namespace}::${name}`;
  }
  return name;
}

function parameterFor(workspace: Workspace, key: string): CodeSymbol | undefined {
  const className = qualifierOf(key);
  const name = leafOf(key);
  const parameters = parametersOf(findDefinition(workspace, 'class', className));
  return parameters.some((each) => each.name.text === name)
    ? variable(scopeId('class', className), name)
    : undefined;
}

function resolveVariable(
  workspace: Workspace,
  { name, scope }: Referent & { kind: 'variable' },
  { span, defines }: Mention,
): CodeSymbol[] {
  const leaf = leafOf(name);
  if (leaf !== name) {
    const className = qualifierOf(name);
    const start = findDefinition(workspace, 'class', className);
    const fallback = className === '' ? TOP_SCOPE.id : scopeId('class', className);
    return [
      inherited(workspace, start?.kind === 'class' ? start : undefined, leaf) ?? variable(fallback, leaf),
    ];
  }
  if (scope) return [defines ? variable(scope.id, name) : inScope(workspace, scope, name, span.start)];
  const callers = renderersOf(workspace, span.source.path);
  return callers.length > 0
    ? callers.map((caller) => inScope(workspace, caller.scope, name, caller.offset))
    : [variable(TOP_SCOPE.id, name)];
}

function inScope(workspace: Workspace, scope: Scope, name: string, offset: number): CodeSymbol {
  const chain = chainOf(scope);
  const declaring = chain.find(({ declarations }) =>
    declarations.some((each) => each.name === name && each.visibleFrom <= offset),
  );
  if (declaring) return variable(declaring.id, name);

  const { id, node } = chain.at(-1) ?? scope;
  if (node?.kind === 'class') {
    const fromParent = inherited(workspace, parentOf(workspace, node), name);
    if (fromParent) return fromParent;
  }
  const isOwn =
    node?.kind === 'program'
      ? id !== TOP_SCOPE.id && isPassedTo(workspace, node.source.path, name)
      : (name === 'name' || name === 'title') && (node?.kind === 'class' || node?.kind === 'define');
  return variable(isOwn ? id : TOP_SCOPE.id, name);
}

function parentOf(workspace: Workspace, { parent }: ClassDefinition): ClassDefinition | undefined {
  if (!parent) return undefined;
  const name = normalName(parent.text);
  const span = { ...parent, start: parent.end - name.length };
  const mention: Mention = { target: { kind: 'class', name }, span, extent: span, defines: false };
  const found = findDefinition(workspace, 'class', qualify(workspace, 'class', mention));
  return found?.kind === 'class' ? found : undefined;
}

/** A class and those that it inherits from, nearest first. */
export function lineageOf(workspace: Workspace, start: ClassDefinition | undefined): ClassDefinition[] {
  const lineage: ClassDefinition[] = [];
  for (let next = start; next && !lineage.includes(next); next = parentOf(workspace, next))
    lineage.push(next);
  return lineage;
}

function inherited(
  workspace: Workspace,
  start: ClassDefinition | undefined,
  name: string,
): CodeSymbol | undefined {
  const owner = lineageOf(workspace, start).find((each) =>
    declarationsOf(each).some((declared) => declared.name === name),
  );
  return owner && variable(scopeId('class', normalName(owner.name)), name);
}

/** The mentions in files that may name this template. */
const mentionsNear = (workspace: Workspace, template: string): Mention[] =>
  workspace.filesWith(baseName(template).replace(/\.epp$/, '')).flatMap(({ mentions }) => mentions);

const isPassedTo = (workspace: Workspace, template: string, name: string): boolean =>
  mentionsNear(workspace, template).some(
    ({ target, span }) =>
      target.kind === 'template-argument' &&
      target.name === name &&
      findFile(workspace, 'templates', target.template, span.source.path) === template,
  );

interface Renderer {
  readonly scope: Scope;
  readonly offset: number;
}

/** The calls that render an ERB template, directly or through other templates. */
function renderersOf(workspace: Workspace, template: string, seen = new Set([template])): Renderer[] {
  return mentionsNear(workspace, template).flatMap(({ target, span }) => {
    const { path } = span.source;
    if (target.kind !== 'file' || findFile(workspace, target.folder, target.name, path) !== template)
      return [];
    if (target.scope) return [{ scope: target.scope, offset: span.start }];
    if (languageOf(path) !== 'erb' || seen.has(path)) return [];
    return renderersOf(workspace, path, seen.add(path));
  });
}
