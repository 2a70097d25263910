/** Searches code that did not run for the declaration of a resource. */
import { variableValueIn } from '../../compiler';
import { type Module, parseFile } from '../../compiler/loading';
import type { Branch, Compilation } from '../../compiler/model';
import type { Expression, Program } from '../../language/ast';
import { walk, type Span } from '../../language';
import { filesBelow } from '../../source';
import { isArray, type Value } from '../../values';
import type { Evidence } from '../finding';
import type { Absence } from './absence-kinds';

export interface Wanted {
  readonly type: string;
  readonly title: string;
}

type Lookup = (variable: string) => Value | undefined;

const bare = (name: string): string => name.replace(/^::/, '').toLowerCase();

/** The titles that an expression gives, as far as they can be told without running it. */
function titlesOf(expression: Expression, lookup: Lookup): string[] {
  switch (expression.kind) {
    case 'string':
    case 'word':
      return [expression.value];
    case 'array':
      return expression.elements.flatMap((element) => titlesOf(element, lookup));
    case 'variable': {
      const value = lookup(expression.name) ?? [];
      return (isArray(value) ? value : [value]).filter((each) => typeof each === 'string');
    }
    case 'interpolation': {
      const parts = expression.parts.map((part) => titlesOf(part, lookup));
      return parts.every((part) => part.length === 1) ? [parts.join('')] : [];
    }
    default:
      return [];
  }
}

const CLASS_FUNCTIONS = ['include', 'contain', 'require'];
const PACKAGE_FUNCTIONS = ['ensure_packages', 'stdlib::ensure_packages'];

function findDeclaration(code: Expression, { type, title }: Wanted, lookup: Lookup): Span | undefined {
  const kind = bare(type);
  const spell = (text: string): string => (kind === 'class' ? bare(text) : text);
  const names = (expression: Expression): boolean =>
    titlesOf(expression, lookup).some((each) => spell(each) === spell(title));
  const functions = kind === 'class' ? CLASS_FUNCTIONS : kind === 'package' ? PACKAGE_FUNCTIONS : [];
  let found: Span | undefined;
  walk(code, (node) => {
    if (node.kind === 'resource' && node.type.kind === 'word' && bare(node.type.value) === kind) {
      found ??= node.bodies.find((body) => names(body.title))?.title;
    } else if (node.kind === 'call' && node.callee.kind === 'word' && functions.includes(node.callee.value)) {
      found ??= node.args.find(names);
    }
    return !found;
  });
  return found;
}

function untakenBlocks({ node, taken }: Branch): Expression[] {
  if (node.kind === 'selector') return [];
  const blocks = node.kind === 'if' ? [node.body, node.otherwise] : node.options.map(({ body }) => body);
  return blocks.flatMap((block) => (block && block !== taken ? [block] : []));
}

export function findInUntakenBranch(wanted: Wanted, compilation: Compilation): Absence | undefined {
  const { history } = compilation;
  for (const branch of history.branches) {
    const { container } = branch;
    const lookup: Lookup = (name) => {
      if (name.includes('::')) return variableValueIn(compilation, name);
      if (name === 'title' || name === 'name') return container.title;
      const inClass =
        container.type === 'Class'
          ? variableValueIn(compilation, `${bare(container.title)}::${name}`)
          : undefined;
      return container.parameters.get(name)?.value ?? inClass ?? variableValueIn(compilation, name);
    };
    for (const block of untakenBlocks(branch)) {
      const declaration = findDeclaration(block, wanted, lookup);
      if (declaration) return { kind: 'false-condition', branch, declaration };
    }
  }
  return undefined;
}

/** The module that the title names, the user's own, and those that the node uses. Others are not read. */
function likelyModules({ title }: Wanted, { compilation, ownership }: Evidence): Set<Module> {
  const { modules } = compilation.environment;
  const named = (name: string | undefined): Module | [] => (name && modules.find(name)) || [];
  return new Set([
    ...bare(title).split(/\W+/).flatMap(named),
    ...modules.all().filter((module) => ownership.isOwnModule(module)),
    ...compilation.history.definitions.flatMap(({ moduleName }) => named(moduleName)),
  ]);
}

function* manifestsMentioning(text: string, wanted: Wanted, evidence: Evidence): Iterable<Program> {
  const { tree, dialect } = evidence.compilation.environment;
  for (const { path } of likelyModules(wanted, evidence)) {
    for (const file of filesBelow(tree, `${path}/manifests`)) {
      const mentions = file.endsWith('.pp') && tree.readText(file)?.includes(text);
      const parsed = mentions ? parseFile(tree, file, 'manifest', dialect.grammar) : undefined;
      if (parsed) yield parsed.program;
    }
  }
}

export function findInUnusedClass(wanted: Wanted, evidence: Evidence): Absence | undefined {
  const { compilation } = evidence;
  const isClass = bare(wanted.type) === 'class';
  function* definitions(): Iterable<Expression | undefined> {
    yield* compilation.history.definitions.map(({ syntax }) => syntax);
    const text = isClass ? `class ${bare(wanted.title)}` : wanted.title;
    for (const program of manifestsMentioning(text, wanted, evidence)) yield* program.definitions;
  }
  for (const definition of definitions()) {
    if (definition?.kind !== 'class' || compilation.find('Class', definition.name)) continue;
    const className = bare(definition.name);
    const defaultOf: Lookup = (name) => {
      const given = definition.parameters.find((parameter) => parameter.name.text === name)?.defaultValue;
      return given && titlesOf(given, () => undefined);
    };
    const itself = className === bare(wanted.title) ? definition.nameSpan : undefined;
    const declaration = isClass ? itself : findDeclaration(definition.body, wanted, defaultOf);
    if (declaration) return { kind: 'class-not-included', className, declaration };
  }
  return undefined;
}
