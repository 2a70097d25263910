/** Edits that take a declaration out of its statement, or put a statement where it will run. */
import type { Compilation, Resource } from '../../compiler/model';
import type { Expression } from '../../language/ast';
import { SourceFile, textOf, type Span } from '../../language';
import { lineage } from '../explain/chain';
import type { Evidence } from '../finding';
import { type Change, insertAt, replace } from './candidate';
import {
  dedented,
  indented,
  indentOf,
  insertAfter,
  isSame,
  remove,
  removeItem,
  rewrite,
  statementAround,
} from './editing';

export interface Detached {
  /** The resource's declaration as a statement of its own. */
  readonly text: string;
  /** A reference to it, in the words of its title. */
  readonly reference: string;
  readonly statement: Expression;
  /** The statement is this declaration and nothing more. */
  readonly isWhole: boolean;
  /** Takes it out. In a chain, it leaves a reference in its place. */
  readonly removal: Change;
}

export function detach(
  { type, title, declaration: { syntax } }: Resource,
  compilation: Compilation,
): Detached | undefined {
  const statement = statementAround(syntax?.expression, compilation);
  if (!syntax || !statement || syntax.expression.form !== 'regular') return undefined;
  const { expression, body } = syntax;
  const isStatement = isSame(statement, expression);
  const titles = body.title.kind === 'array' ? body.title.elements : [body.title];
  const own =
    titles.length === 1
      ? titles[0]
      : titles.find((each) => (each.kind === 'string' || each.kind === 'word') && each.value === title);
  if (!own) return undefined;
  const reference = `${type}[${textOf(own)}]`;
  if (titles.length === 1 && expression.bodies.length === 1) {
    const removal = isStatement ? remove(expression) : replace(expression, reference);
    return { text: dedented(expression), reference, statement, isWhole: isStatement, removal };
  }
  if (!isStatement) return undefined;
  const attributes = body.attributes
    .map((attribute) => `\n  ${textOf(attribute).replaceAll(`\n${indentOf(attribute)}`, '\n  ')},`)
    .join('');
  const text = `${textOf(expression.type)} { ${textOf(own)}:${attributes}${attributes ? '\n' : ' '}}`;
  const semicolon = /^[\s,]*;/.exec(body.source.text.slice(body.end, expression.end))?.[0] ?? '';
  const removal =
    titles.length > 1
      ? removeItem(own)
      : remove({ source: body.source, start: body.start, end: body.end + semicolon.length });
  return { text, reference, statement, isWhole: false, removal };
}

export const putInstead = ({ statement, isWhole, removal }: Detached, text: string): Change[] =>
  isWhole ? [rewrite(statement, text)] : [removal, insertAfter(statement, text)];

/** A new class for the declaration: in its module if it has one, or else at the top level of its file. */
export function classFor(
  resource: Resource,
  { text, statement }: Detached,
  compilation: Compilation,
): { name: string; definition: Change } | undefined {
  const words = `${resource.type} ${resource.title}`.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const shortName = words.slice(0, 6).join('_');
  const module = compilation.environment.modules.owning(statement.source.path);
  const name = module ? `${module.name}::${shortName}` : shortName;
  const code = `class ${name} {\n  ${indented(text, '  ')}\n}\n`;
  if (module) {
    const source = new SourceFile(`${module.path}/manifests/${shortName}.pp`, '');
    return compilation.tree.kind(source.path)
      ? undefined
      : { name, definition: { source, start: 0, end: 0, text: code } };
  }
  const { source } = statement;
  const gap = source.text.endsWith('\n') ? '\n' : '\n\n';
  return { name, definition: insertAt(statement, source.text.length, gap + code) };
}

/** The statement at `span` if that is the user's own, or else the nearest one of theirs that leads to it. */
export function ownStatement(
  span: Span | undefined,
  container: Resource | undefined,
  { compilation, ownership }: Evidence,
): Expression | undefined {
  const spans = [
    span,
    ...lineage(container).map(({ declaration }) =>
      declaration.form === 'node' ? undefined : declaration.span,
    ),
  ];
  return statementAround(
    spans.find((each) => each && ownership.isOwn(each.source.path)),
    compilation,
  );
}

/** `include` to `contain`, and the like. Only a call with one class can simply be renamed. */
export function recall(
  span: Span | undefined,
  className: string,
  to: string,
  compilation: Compilation,
): Change[] {
  const call = statementAround(span, compilation);
  if (call?.kind !== 'call') return [];
  if (call.args.length === 1) return [replace(call.callee, to)];
  const argument = call.args.find(
    (each) =>
      (each.kind === 'word' || each.kind === 'string') &&
      each.value.replace(/^::/, '') === className.toLowerCase(),
  );
  if (!argument) return [];
  const end = { source: call.source, start: call.end, end: call.end };
  return [removeItem(argument), replace(end, `\n${indentOf(call)}${to} ${textOf(argument)}`)];
}
