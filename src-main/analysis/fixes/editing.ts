/** Small edits to Puppet code that keep its layout. */
import { splitRef } from '../../../src-shared/catalog';
import { parseFile } from '../../compiler/loading';
import type { Assignment, Compilation, Resource } from '../../compiler/model';
import type { AttributeOperation, Expression } from '../../language/ast';
import { textOf, walk, type Span, type SyntaxNode } from '../../language';
import { puppetLiteral } from '../../values';
import { type Change, insertAt, replace } from './candidate';

export const covers = (outer: Span, inner: Span): boolean =>
  outer.source.path === inner.source.path && outer.start <= inner.start && inner.end <= outer.end;

export const isSame = (one: Span, other: Span): boolean => covers(one, other) && covers(other, one);

/** The syntax nodes around a span, outermost first. */
export function nodesAround(span: Span, { tree, dialect }: Compilation): SyntaxNode[] {
  const program = parseFile(tree, span.source.path, 'manifest', dialect.grammar)?.program;
  const found: SyntaxNode[] = [];
  if (program) walk(program, (node) => covers(node, span) && found.push(node));
  return found;
}

export function statementAround(span: Span | undefined, compilation: Compilation): Expression | undefined {
  if (!span) return undefined;
  const blocks = nodesAround(span, compilation).filter((node) => node.kind === 'block');
  return blocks.flatMap(({ statements }) => statements.filter((statement) => covers(statement, span))).at(-1);
}

const textBefore = ({ source, start }: Span): string =>
  source.text.slice(source.lineStart(source.lineAt(start)), start);

const startsItsLine = (span: Span): boolean => textBefore(span).trim() === '';

export const indentOf = (span: Span): string => /^[ \t]*/.exec(textBefore(span))?.[0] ?? '';

/** The span's text, with the indentation of its first line taken off the others. */
export const dedented = (span: Span): string => textOf(span).replaceAll(`\n${indentOf(span)}`, '\n');

/** Indents all lines but the first, which continues the line that it is put on. */
export const indented = (text: string, indent: string): string =>
  text.replace(/\n(?=[^\r\n])/g, `\n${indent}`);

export const rewrite = (span: Span, text: string): Change => replace(span, indented(text, indentOf(span)));

export function insertBefore(statement: Span, text: string): Change {
  const indent = indentOf(statement);
  return insertAt(
    statement,
    statement.start,
    indented(text, indent) + (startsItsLine(statement) ? `\n${indent}` : ' '),
  );
}

export function insertAfter(statement: Span, text: string): Change {
  const { source, end } = statement;
  const lineEnd = source.lineEnd(source.lineAt(end));
  const endsItsLine = /^\s*(#.*)?$/.test(source.text.slice(end, lineEnd));
  return endsItsLine
    ? insertAt(statement, lineEnd, indented(`\n${text}`, indentOf(statement)))
    : insertAt(statement, end, ` ${text}`);
}

/** Takes the whole line with it if nothing else is on it. */
export function remove(span: Span): Change {
  const { source, start, end } = span;
  const lastLine = source.lineAt(end);
  const rest = source.text.slice(end, source.lineEnd(lastLine));
  if (startsItsLine(span) && rest.trim() === '') {
    return {
      source,
      start: source.lineStart(source.lineAt(start)),
      end: source.lineStart(lastLine + 1),
      text: '',
    };
  }
  return { source, start, end: end + (rest.length - rest.trimStart().length), text: '' };
}

/** Removes an element of a list, or an attribute, with its comma. */
export function removeItem(item: Span): Change {
  const { source, start, end } = item;
  const commaAfter = /^[ \t]*,/.exec(source.text.slice(end, end + 80))?.[0];
  if (commaAfter) return remove({ source, start, end: end + commaAfter.length });
  const commaBefore = /,\s*$/.exec(source.text.slice(Math.max(0, start - 200), start))?.[0];
  return commaBefore ? { source, start: start - commaBefore.length, end, text: '' } : remove(item);
}

/** Adds `name => value` at the end of a declaration's body, in line with the attributes that are there. */
export function addAttribute(
  { declaration: { syntax } }: Resource,
  name: string,
  value: string,
): Change | undefined {
  if (!syntax) return undefined;
  const { title, attributes } = syntax.body;
  const last: AttributeOperation | undefined = attributes.at(-1);
  if (!last) return insertAt(title, title.source.text.indexOf(':', title.end) + 1, ` ${name} => ${value}`);
  if (!startsItsLine(last)) return insertAt(last, last.end, `, ${name} => ${value}`);
  const width = textOf(last).search(/[=+]>/) - 1;
  return insertAt(last, last.end, `,\n${indentOf(last)}${name.padEnd(width)} => ${value}`);
}

/** `File['/a']`. Class names are in lower case, as people write them. */
export function referenceCode(reference: string): string {
  const { type, title } = splitRef(reference);
  return `${type}[${puppetLiteral(type === 'Class' ? title.toLowerCase() : title)}]`;
}

/** A reference to the resource that holds wherever its declaration runs. */
export function referenceTo({ type, ref, declaration: { syntax } }: Resource): string {
  const title = syntax?.body.title;
  return title && title.kind !== 'array' ? `${type}[${textOf(title)}]` : referenceCode(ref);
}

/** The expressions behind a list of references, one for each, where the syntax shows that. */
export function referenceItems(value: Expression): Expression[] {
  if (value.kind === 'array') return value.elements.flatMap(referenceItems);
  return value.kind === 'access' && value.target.kind === 'type-name' && value.keys.length > 1
    ? [...value.keys]
    : [value];
}

/** Turns an attribute's `=>` into `+>`. */
export function appending({ syntax, name }: Assignment): Change[] {
  if (syntax?.kind !== 'attribute' || syntax.operator !== '=>' || syntax.name.text !== name) return [];
  const start = syntax.source.text.indexOf('=>', syntax.name.end);
  return [replace({ source: syntax.source, start, end: start + 2 }, '+>')];
}
