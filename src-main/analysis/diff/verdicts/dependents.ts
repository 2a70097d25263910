/** The code of one node that rests on what agents run. */
import { append, uniqueBy } from '../../../../src-shared/collections';
import type { Place } from '../../../../src-shared/diagnostic';
import { variableValueIn } from '../../../compiler';
import { isInCatalog, type Compilation } from '../../../compiler/model';
import type { Expression, Program } from '../../../language/ast';
import { lineOf, walk, type Span, type SyntaxNode } from '../../../language';
import { translateErb } from '../../../ruby/erb';
import { variablesIn } from '../../hiera-levels';
import { nodeVariable } from '../../node-variable';
import type { Code } from '../side';
import { deferredIn } from '../values';
import type { Edit } from './edit';
import { DATA_FORMATS, isPart, programOf, type PartsRun } from './parts';
import { namesReadByTemplate } from './ruby-parts';

type PlacesByName = Map<string, Place[]>;

const MOST_PLACES = 20;

const lineAt = (span: Span | undefined): Place =>
  span ? { file: span.source.path, line: lineOf(span) } : {};

export function dependentsOf(edits: readonly Edit[], code: Code, run: PartsRun): Map<string, Place[]> {
  const plugins = edits.flatMap(({ file, agentCode }) => (agentCode ? { file, ...agentCode } : []));
  const dependents = new Map<string, Place[]>();
  if (plugins.length === 0) return dependents;
  const { compilation } = code.analysis;
  const reads = plugins.some(({ facts }) => facts.length > 0) ? factReads(code, run) : undefined;
  const { declarations, deferrals } = catalogUses(compilation);
  for (const { file, facts, types, functions } of plugins) {
    const places = [
      ...facts.flatMap((name) => reads?.get(name) ?? []),
      ...types.flatMap((name) => declarations.get(name) ?? []),
      ...functions.flatMap((name) => deferrals.get(name) ?? []),
    ];
    const distinct = uniqueBy(places, (place) => `${place.file}:${place.line}`);
    if (distinct.length > 0) dependents.set(file, distinct.slice(0, MOST_PLACES));
  }
  return dependents;
}

function catalogUses({ resources }: Compilation): Record<'declarations' | 'deferrals', PlacesByName> {
  const uses = { declarations: new Map<string, Place[]>(), deferrals: new Map<string, Place[]>() };
  for (const { type, title, declaration, parameters } of resources.filter(isInCatalog)) {
    // `resources { 'x': purge => true }` has the providers of x list what is on the machine.
    append(uses.declarations, (type === 'Resources' ? title : type).toLowerCase(), lineAt(declaration.span));
    for (const { value, span } of parameters.values())
      for (const name of deferredIn(value)) append(uses.deferrals, name, lineAt(span ?? declaration.span));
  }
  return uses;
}

/** The facts that the node's code and data ask for, and that it does not have. */
export function absentFacts(code: Code, run: PartsRun): string[] {
  const names = [...factReads(code, run, { withPlainNames: false }).keys()];
  return names.filter((name) => variableValueIn(code.analysis.compilation, name) === undefined);
}

/**
 * By the name of the top-level fact, in the manifests, templates and Hiera files that the node ran.
 * A plain name, `$role` or `@role`, may also be a variable of a class.
 */
function factReads({ analysis, tree }: Code, run: PartsRun, { withPlainNames = true } = {}): PlacesByName {
  const { readSet, dialect } = analysis.compilation;
  const reads: PlacesByName = new Map();
  const note = (dotted: string | undefined, place: Place): void => {
    const variable = dotted === undefined ? undefined : nodeVariable(dotted.replace(/^::/, ''));
    if (variable?.kind === 'fact') append(reads, variable.name.split('.')[0] ?? '', place);
  };
  for (const file of readSet.files.keys()) {
    const program = programOf(tree, file, dialect.grammar);
    if (program) {
      const locals = localsOf(program);
      walk(program, (node, ancestors) => {
        if (isPart(node, ancestors.at(-1)) && !run.includes(node)) return false;
        if (!withPlainNames && node.kind === 'variable' && !node.name.startsWith('::')) return;
        return note(nameRead(node, locals), lineAt(node));
      });
    } else if (withPlainNames && file.endsWith('.erb')) {
      for (const { name, line } of namesReadByTemplate(translateErb(tree.readText(file) ?? '').ruby))
        note(name, { file, line });
    } else if (DATA_FORMATS.has(file.slice(file.lastIndexOf('.') + 1))) {
      for (const [index, text] of (tree.readText(file) ?? '').split('\n').entries())
        for (const dotted of variablesIn(text)) note(dotted, { file, line: index + 1 });
    }
  }
  return reads;
}

/** The names that a file gives to variables of its own, which hide facts. */
function localsOf(program: Program): Set<string> {
  const locals = new Set<string>();
  walk(program, (node) => {
    if (node.kind === 'assignment' && node.target.kind === 'variable') locals.add(node.target.name);
    if ('parameters' in node) for (const { name } of node.parameters ?? []) locals.add(name.text);
  });
  return locals;
}

const literalText = (node: Expression | undefined): string | undefined =>
  node?.kind === 'string' || node?.kind === 'word' ? node.value : undefined;

const isFactsHash = (node: Expression | undefined): boolean =>
  node?.kind === 'variable' && (node.name === 'facts' || node.name === '::facts');

/** The variable or fact that the node names, in Hiera's dotted form. */
function nameRead(node: SyntaxNode, locals: ReadonlySet<string>): string | undefined {
  switch (node.kind) {
    case 'variable':
      return locals.has(node.name) ? undefined : node.name;
    case 'access':
      return isFactsHash(node.target) ? literalText(node.keys[0]) : undefined;
    case 'method-call':
      return isFactsHash(node.receiver) ? literalText(node.args[0]) : undefined;
    case 'call':
      if (isFactsHash(node.args[0])) return literalText(node.args[1]);
      return ['fact', 'getvar'].includes(literalText(node.callee) ?? '')
        ? literalText(node.args[0])
        : undefined;
    default:
      return undefined;
  }
}
