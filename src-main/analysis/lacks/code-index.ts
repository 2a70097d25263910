/** Finds the way up and across the syntax of the files that a compile loaded. */
import { append } from '../../../src-shared/collections';
import { once } from '../../../src-shared/once';
import { parseFile } from '../../compiler/loading';
import type { Compilation } from '../../compiler/model';
import type { Parameter, Program, Variable } from '../../language/ast';
import { walk, type Span, type SyntaxNode } from '../../language';
import { pathOf } from './facts-in-code';

interface FileIndex {
  readonly parents: Map<SyntaxNode, SyntaxNode>;
  /** By the variable's name as written, less any leading `::`. `$facts['x']` is also under `facts.x`. */
  readonly variables: Map<string, SyntaxNode[]>;
  readonly calls: Map<string, SyntaxNode[]>;
}

const fileIndexes = (): WeakMap<Program, FileIndex> => new WeakMap();

const SCOPES = ['class', 'define', 'node', 'function', 'program'];

export function nameOfCall(node: SyntaxNode): string | undefined {
  if (node.kind === 'method-call') return node.name.text;
  if (node.kind !== 'call') return undefined;
  const { callee } = node;
  return callee.kind === 'word'
    ? callee.value.replace(/^::/, '')
    : callee.kind === 'type-name'
      ? callee.name
      : undefined;
}

export const argumentsOf = (node: SyntaxNode): readonly SyntaxNode[] =>
  node.kind === 'method-call' ? [node.receiver, ...node.args] : node.kind === 'call' ? node.args : [];

export const textIn = (node: SyntaxNode | undefined): string | undefined =>
  node?.kind === 'string' || node?.kind === 'word' ? node.value : undefined;

export const parametersOf = (node: SyntaxNode | undefined): readonly Parameter[] =>
  (node && 'parameters' in node && node.parameters) || [];

function indexOf(program: Program): FileIndex {
  const index: FileIndex = { parents: new Map(), variables: new Map(), calls: new Map() };
  walk(program, (node, ancestors) => {
    const parent = ancestors.at(-1);
    if (parent) index.parents.set(node, parent);
    if (node.kind === 'variable') append(index.variables, node.name.replace(/^::/, ''), node);
    const path = node.kind === 'access' ? pathOf(node) : undefined;
    if (path?.length === 2) append(index.variables, path.join('.'), node);
    const called = nameOfCall(node);
    if (called !== undefined) append(index.calls, called, node);
  });
  return index;
}

export class CodeIndex {
  private readonly files = new Map<string, FileIndex | undefined>();
  private readonly loaded = once(() =>
    [...this.compilation.readSet.files.keys()].flatMap((path) => this.file(path) ?? []),
  );

  /** Those in ERB that the compile read. */
  readonly templates = once(() =>
    [...this.compilation.readSet.files.keys()].filter((path) => path.endsWith('.erb')),
  );

  constructor(readonly compilation: Compilation) {}

  programAt(path: string): Program | undefined {
    const { tree, dialect } = this.compilation;
    const language = path.endsWith('.epp') ? 'epp' : path.endsWith('.pp') && 'manifest';
    return language ? parseFile(tree, path, language, dialect.grammar)?.program : undefined;
  }

  parentOf(node: SyntaxNode): SyntaxNode | undefined {
    return this.file(node.source.path)?.parents.get(node);
  }

  /** The nearest first. */
  ancestorsOf(node: SyntaxNode): SyntaxNode[] {
    const ancestors: SyntaxNode[] = [];
    for (let at = this.parentOf(node); at; at = this.parentOf(at)) ancestors.push(at);
    return ancestors;
  }

  /** The class, define, node, function or file that it stands in. */
  scopeOf(node: SyntaxNode): SyntaxNode | undefined {
    return this.ancestorsOf(node).find(({ kind }) => SCOPES.includes(kind));
  }

  /** Each mention of a variable's name inside one definition or lambda. */
  within(scope: Span, name: string): SyntaxNode[] {
    const mentions = this.file(scope.source.path)?.variables.get(name) ?? [];
    return mentions.filter(({ start, end }) => start >= scope.start && end <= scope.end);
  }

  everywhere(name: string): SyntaxNode[] {
    return this.loaded().flatMap(({ variables }) => variables.get(name) ?? []);
  }

  callsOf(name: string, inside?: Span): SyntaxNode[] {
    const files = inside ? [this.file(inside.source.path) ?? []].flat() : this.loaded();
    const calls = files.flatMap((each) => each.calls.get(name) ?? []);
    return inside ? calls.filter(({ start, end }) => start >= inside.start && end <= inside.end) : calls;
  }

  isAssigned(node: SyntaxNode): boolean {
    const parent = this.parentOf(node);
    return parent?.kind === 'assignment' && parent.target === node;
  }

  /** Whether a definition or lambda around it has a variable of that name. */
  isLocal(variable: Variable): boolean {
    const { name } = variable;
    if (name.startsWith('::')) return false;
    const scope = this.scopeOf(variable);
    return (
      this.ancestorsOf(variable).some((each) =>
        parametersOf(each).some((parameter) => parameter.name.text === name),
      ) ||
      (!!scope && scope.kind !== 'program' && this.within(scope, name).some((each) => this.isAssigned(each)))
    );
  }

  /** A fact of that name would make the assignment fail. */
  isSetAtTop(name: string): boolean {
    return this.everywhere(name).some(
      (node) =>
        this.isAssigned(node) && node.source.path.endsWith('.pp') && this.scopeOf(node)?.kind === 'program',
    );
  }

  private file(path: string): FileIndex | undefined {
    if (this.files.has(path)) return this.files.get(path);
    const program = this.programAt(path);
    const known = this.compilation.tree.caches.of(fileIndexes);
    const index = program && (known.get(program) ?? indexOf(program));
    if (program && index) known.set(program, index);
    this.files.set(path, index);
    return index;
  }
}
