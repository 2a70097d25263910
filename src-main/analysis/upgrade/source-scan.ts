/** Failures that show in the text itself. A compile would stop at the first in each statement; this finds all. */
import type { Code } from '../../../src-shared/codes';
import { type Diagnostic, isError } from '../../../src-shared/diagnostic';
import type { UpgradeFinding } from '../../../src-shared/upgrade';
import { hasType } from '../../compiler';
import { parseFile } from '../../compiler/loading';
import type { Compilation } from '../../compiler/model';
import type { Dialect } from '../../compiler/settings';
import type { Import, Program, TypeName } from '../../language/ast';
import { checkAutoloadedManifest, editOf, placeOf, walk, type Span, type SyntaxNode } from '../../language';
import { childOf, pathWithin } from '../../source';

const errorAt = (span: Span, code: Code, message: string): Diagnostic => ({
  severity: 'error',
  code,
  message,
  related: [],
  ...placeOf(span),
});

/** The manifests that a compile read. */
function programsOf({ readSet, tree, dialect }: Compilation): Program[] {
  return [...readSet.files.keys()]
    .filter((path) => path.endsWith('.pp'))
    .flatMap((path) => parseFile(tree, path, 'manifest', dialect.grammar)?.program ?? []);
}

function misplacements({ environment }: Compilation, program: Program, { grammar }: Dialect): Diagnostic[] {
  const module = environment.modules.owning(program.source.path);
  const pathInManifests = module && pathWithin(childOf(module.path, 'manifests'), program.source.path);
  return module && pathInManifests
    ? checkAutoloadedManifest(program, { moduleName: module.name, pathInManifests }, grammar)
    : [];
}

export const NO_IMPORT =
  'There is no import. Put the files in the manifests folder, or their classes in modules.';

export const isNeverTaken = (node: SyntaxNode): boolean =>
  node.kind === 'if' &&
  !node.negated &&
  !node.otherwise &&
  node.condition.kind === 'boolean' &&
  !node.condition.value;

/** A newer Puppet refuses an `import` only when it comes to run it. */
export function runningImports(program: Program): Import[] {
  const found: Import[] = [];
  if (program.imports.length > 0)
    walk(program, (node, ancestors) => {
      if (node.kind === 'import' && !ancestors.some(isNeverTaken)) found.push(node);
    });
  return found;
}

export function syntaxErrors(compilation: Compilation, target: Dialect): Diagnostic[] {
  return programsOf(compilation).flatMap((program) => {
    const parsed = parseFile(compilation.tree, program.source.path, 'manifest', target.grammar);
    const errors = parsed?.diagnostics.filter(isError) ?? [];
    const misplaced =
      parsed && errors.length === 0 ? misplacements(compilation, parsed.program, target).filter(isError) : [];
    const importErrors = runningImports(program)
      .map((node) => errorAt(node, 'import', NO_IMPORT))
      .filter(({ line }) => !errors.some((error) => error.line === line));
    return [...errors, ...misplaced, ...importErrors];
  });
}

export function namesResourceType(node: SyntaxNode, parent: SyntaxNode | undefined): boolean {
  if (parent?.kind === 'access') return parent.target === node;
  const hasType =
    parent?.kind === 'resource' || parent?.kind === 'resource-defaults' || parent?.kind === 'collector';
  return hasType && parent.type === node;
}

const quoteAdvice = ({ name }: TypeName): string =>
  `There is no type named ${name}. Write '${name}' in quotes.`;

export const bareWordFix = (node: TypeName): Pick<UpgradeFinding, 'message' | 'fix'> => ({
  message: quoteAdvice(node),
  fix: { title: 'Quote the word', edits: [editOf(node, `'${node.name}'`)] },
});

/** Capitalised words that stand for strings today, and that name no type. */
export function unknownTypeNames(compilation: Compilation): Diagnostic[] {
  const errors: Diagnostic[] = [];
  for (const program of compilation.dialect.values === 'untyped' ? programsOf(compilation) : []) {
    walk(program, (node, ancestors) => {
      if (node.kind !== 'type-name' || namesResourceType(node, ancestors.at(-1))) return;
      if (hasType(compilation, node.name)) return;
      errors.push(errorAt(node, 'unknown-type', quoteAdvice(node)));
    });
  }
  return errors;
}
