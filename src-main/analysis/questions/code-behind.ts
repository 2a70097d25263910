/** Origins tell which variables were read, but not which function was called or which key of `$facts`. Their code does. */
import { remembered } from '../../../src-shared/collections';
import type { Expression, FunctionDefinition, Parameter } from '../../language/ast';
import { isSyntax, walk, type SourceFile, type Span, type SyntaxNode } from '../../language';
import { conditionsOf } from '../diff/origin-walk';
import { findDefinition } from '../editor/definitions';
import { normalName } from '../editor/mentions/mention';
import type { Workspace } from '../editor/workspace';
import { isDeclaration, isResource, type Vertex } from './dependencies';

const isParameter = (span: Span): span is Parameter => 'capturesRest' in span;

/** Where it is written. For a branch, only what decided it. */
export function spansOf(vertex: Vertex): Span[] {
  if (isResource(vertex)) return [];
  if (isDeclaration(vertex)) return [vertex.syntax?.body.title ?? vertex.span ?? []].flat();
  if (vertex.origin === 'branch') return conditionsOf(vertex);
  return 'span' in vertex && vertex.span ? [vertex.span] : [];
}

export function calleeOf(node: SyntaxNode): string | undefined {
  if (node.kind === 'method-call') return normalName(node.name.text);
  return node.kind === 'call' && node.callee.kind === 'word' ? normalName(node.callee.value) : undefined;
}

/** What one piece of code calls. */
interface Calls {
  names: Set<string>;
  /** Those that are written in Puppet, also if they are called by each other. */
  definitions: Set<FunctionDefinition>;
}

export class CodeBehind {
  /** By the offset of a lambda's parameter: what the function that takes the lambda was given. */
  private readonly lambdaInputs = remembered((source: SourceFile) => {
    const inputs = new Map<number, readonly Expression[]>();
    const program = this.workspace.parse(source.path)?.program;
    if (!program) return inputs;
    const shift = source.text.length - program.source.text.length;
    walk(program, (node) => {
      if (node.kind !== 'call' && node.kind !== 'method-call') return;
      const given = node.kind === 'call' ? node.args : [node.receiver, ...node.args];
      for (const { start } of node.lambda?.parameters ?? []) inputs.set(start + shift, given);
    });
    return inputs;
  });

  readonly callsIn = remembered((root: SyntaxNode): Calls => {
    const calls: Calls = { names: new Set(), definitions: new Set() };
    const pending = new Set([root]);
    for (const code of pending)
      walk(code, (node) => {
        const name = calleeOf(node);
        if (name === undefined || calls.names.has(name)) return;
        calls.names.add(name);
        const definition = findDefinition(this.workspace, 'function', name);
        if (definition?.kind !== 'function') return;
        calls.definitions.add(definition);
        pending.add(definition);
      });
    return calls;
  });

  constructor(readonly workspace: Workspace) {}

  /** Its own expressions, and the EPP templates that they render. */
  of(vertex: Vertex): SyntaxNode[] {
    const templates = this.filesOf(vertex).flatMap((file) => this.workspace.parse(file)?.program ?? []);
    return [...spansOf(vertex).flatMap((span) => this.expressionsAt(span, vertex)), ...templates];
  }

  /** The templates and Ruby functions that it ran. */
  filesOf(vertex: Vertex): string[] {
    const inputs = 'inputs' in vertex ? vertex.inputs : [];
    return [
      ...new Set(
        inputs.flatMap((input) => (input.origin === 'file' && input.role !== 'content' ? input.file : [])),
      ),
    ];
  }

  private expressionsAt(span: Span, vertex: Vertex): readonly SyntaxNode[] {
    if (isSyntax(span)) return [span];
    if (!isParameter(span)) return [];
    if ('cause' in vertex)
      return vertex.cause === 'parameter-default' && span.defaultValue ? [span.defaultValue] : [];
    return this.lambdaInputs(span.source).get(span.start) ?? [];
  }
}
