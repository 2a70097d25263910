/** Which names the codebase gives a meaning of its own, so that they are not taken for facts. */
import { CallNode, ConstantReadNode, StringNode, SymbolNode } from '@ruby/prism/src/nodes.js';
import { remembered } from '../../../../src-shared/collections';
import { once } from '../../../../src-shared/once';
import { parseFile } from '../../../compiler/loading';
import type { Program } from '../../../language/ast';
import { placedRuby } from '../../../ruby/parse';
import { baseName } from '../../../source';
import { assignedBy, chainOf, type Scope, TOP_SCOPE, walkWithScopes } from '../../editor/scopes';
import type { Workspace } from '../../editor';
import { type ListedFile, placeInModule } from '../../validate';
import { wholeFile } from './finding';

interface Declared {
  /** Set outside any class, where all code sees them. */
  readonly global: Set<string>;
  /** Set anywhere in the file. */
  readonly all: Set<string>;
  readonly classes: Map<string, Scope>;
}

export const isFactCode = (file: ListedFile): boolean =>
  placeInModule(file)?.folder === 'lib' && placeInModule(file)?.rest.startsWith('facter/') === true;

export class OwnVariables {
  private readonly declaredIn = remembered((path: string) => declarationsIn(this.programOf(path)));

  /** What the main manifest sets, and the facts that modules add. */
  private readonly global = once(
    () =>
      new Set([
        ...this.manifests.flatMap(({ module, path }) => (module ? [] : [...this.declaredIn(path).global])),
        ...this.rubyFiles.filter(isFactCode).flatMap(({ path }) => this.factsAddedIn(path)),
      ]),
  );

  constructor(
    private readonly workspace: Workspace,
    private readonly manifests: readonly ListedFile[],
    private readonly rubyFiles: readonly ListedFile[],
  ) {}

  isGlobal(name: string): boolean {
    return this.global().has(name);
  }

  /** For an unqualified name in a manifest. */
  isVisibleIn(scope: Scope, name: string): boolean {
    if (this.workspace.dialect.dynamicScope) return this.isSetIn(this.manifests, name);
    const seen = new Set(chainOf(scope));
    for (const { declarations, node } of seen) {
      if (declarations.some((each) => each.name === name)) return true;
      const parent = node?.kind === 'class' && node.parent && this.classNamed(node.parent.text);
      if (parent) seen.add(parent);
    }
    return false;
  }

  /** A template sees the variables of whatever renders it: its module's code, or code that names it. */
  mayReach(template: ListedFile, name: string): boolean {
    const renderers = this.manifests.filter(
      ({ module, path }) =>
        module?.name === template.module?.name ||
        this.workspace.tree.readText(path)?.includes(baseName(template.path)),
    );
    return this.isSetIn(renderers, name);
  }

  private isSetIn(files: readonly ListedFile[], name: string): boolean {
    return files.some(({ path }) => this.declaredIn(path).all.has(name));
  }

  private classNamed(written: string): Scope | undefined {
    const name = written.replace(/^::/, '').toLowerCase();
    return this.manifests
      .filter(({ module }) => !module || module.name === name.split('::')[0])
      .map(({ path }) => this.declaredIn(path).classes.get(name))
      .find((scope) => scope !== undefined);
  }

  private programOf(path: string): Program | undefined {
    const { tree, dialect } = this.workspace;
    return parseFile(tree, path, 'manifest', dialect.grammar)?.program;
  }

  private factsAddedIn(path: string): string[] {
    return placedRuby(wholeFile(this.workspace, path)).nodes.flatMap((node) => {
      if (!(node instanceof CallNode) || node.name !== 'add') return [];
      const [name] = node.arguments_?.arguments_ ?? [];
      const isFacter = node.receiver instanceof ConstantReadNode && node.receiver.name === 'Facter';
      return isFacter && (name instanceof SymbolNode || name instanceof StringNode)
        ? name.unescaped.value
        : [];
    });
  }
}

function declarationsIn(program: Program | undefined): Declared {
  const declared: Declared = { global: new Set(), all: new Set(), classes: new Map() };
  if (!program) return declared;
  walkWithScopes(program, false, (node, scope) => {
    if (node.kind === 'class') declared.classes.set(node.name.toLowerCase(), scope);
    if (node === scope.node) for (const { name } of scope.declarations) declared.all.add(name);
    for (const { name } of node.kind === 'assignment' ? assignedBy(node.target) : []) {
      declared.all.add(name);
      if (scope.id === TOP_SCOPE.id) declared.global.add(name);
    }
  });
  return declared;
}
