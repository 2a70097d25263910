/** What there is to say about a definition: its signature and the comments written for it. */
import { once } from '../../../src-shared/once';
import { shorten } from '../../../src-shared/wording';
import { coreType, findBuiltin, METAPARAMETERS } from '../../compiler/builtins';
import type { Parameter } from '../../language/ast';
import { textOf, type SourceFile } from '../../language';
import { secretVariablesIn } from '../secrets/hiding-code';
import { starredSource } from '../secrets/in-source';
import { namesPassword } from '../secrets/without-origins';
import { wrappedKeysOf } from '../secrets/wrapped-keys';
import { parseSignature } from '../../values';
import { dataTypeDocumentation } from './data-types';
import { findDefinition, findRubyFile, type NamedDefinition, type NameKind } from './definitions';
import type { Owner } from './mentions/mention';
import { parametersOf } from './scopes';
import type { Workspace } from './workspace';

const MAX_SUMMARY = 600;

export interface AttributeInfo {
  readonly name: string;
  /** As it is declared, such as `Array[String] $servers = []`. */
  readonly declaration?: string;
  readonly type?: string;
  readonly doc: string;
  readonly isRequired?: boolean;
  readonly values?: readonly string[];
}

export interface Overload {
  readonly label: string;
  /** Each label is a part of the overload's. */
  readonly parameters: readonly { readonly label: string; readonly doc: string }[];
}

export interface Documentation {
  readonly overloads: readonly Overload[];
  readonly summary: string;
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The `#` lines just above the line of `offset`, without their marks. */
function commentAbove(source: SourceFile, offset: number): string {
  const lines: string[] = [];
  for (let line = source.lineAt(offset) - 1; line >= 1; line -= 1) {
    const comment = /^\s*#+ ?(.*)$/.exec(source.lineText(line));
    if (!comment) break;
    lines.push(comment[1] ?? '');
  }
  return lines.reverse().join('\n');
}

/** The `@summary`, or else the first paragraph that is neither a heading nor a tag. */
function summaryOf(comment: string): string {
  const tagged = /^\s*@summary\b([^]*?)(?=\n\s*\n|\n\s*@|$(?![^]))/m.exec(comment)?.[1];
  const prose =
    comment.replace(/^\s*(?:=+|Class:|Define:|frozen_string_literal).*$/gm, '').split(/^\s*@/m)[0] ?? '';
  return shorten(oneLine(tagged ?? prose.trim().split(/\n\s*\n/)[0] ?? ''), MAX_SUMMARY);
}

/** From Puppet Strings' `@param name`, or the older `[*name*]`. */
function parameterDoc(comment: string, name: string): string {
  if (!/^\w+$/.test(name)) return '';
  const heading = `(?:@param\\s+(?:\\[.*\\]\\s+)?\\$?${name}\\b|\\[\\*${name}\\*\\])`;
  const found = new RegExp(`${heading}([^]*?)(?=\\n\\s*\\n|\\n\\s*(?:@|\\[\\*)|$)`).exec(comment);
  return shorten(oneLine(found?.[1] ?? ''), MAX_SUMMARY);
}

/** It is shown away from its file, so a default that is in `Sensitive(...)`, or gets there, is starred. */
function labelOf(parameter: Parameter, isSecret: boolean): string {
  const { source, start, end, defaultValue } = parameter;
  const split = defaultValue?.start ?? end;
  const given = starredSource(source.path, `=${source.text.slice(split, end)}`, isSecret).slice(1);
  return shorten(oneLine(source.text.slice(start, split) + given), 120);
}

function valuesOf({ type }: Parameter): string[] {
  const text = type ? textOf(type) : '';
  const words = [...text.matchAll(/Enum\[([^\]]*)\]/g)].flatMap(
    ([, list = '']) => list.match(/[^\s,'"]+/g) ?? [],
  );
  return /\bBoolean\b/.test(text) ? [...words, 'true', 'false'] : words;
}

function describeParameter(parameter: Parameter, comment: string, isSecret: boolean): AttributeInfo {
  return {
    name: parameter.name.text,
    declaration: labelOf(parameter, isSecret),
    type: parameter.type && oneLine(textOf(parameter.type)),
    doc: parameterDoc(comment, parameter.name.text),
    isRequired: !parameter.defaultValue,
    values: valuesOf(parameter),
  };
}

/** For lists of every class, which show no declarations. */
export function parameterNotesOf(
  definition: NamedDefinition,
): Pick<AttributeInfo, 'name' | 'type' | 'doc'>[] {
  const comment = commentAbove(definition.source, definition.start);
  return parametersOf(definition).map((each) => describeParameter(each, comment, true));
}

function parametersFor({ tree, settings }: Workspace, definition: NamedDefinition): AttributeInfo[] {
  const comment = commentAbove(definition.source, definition.start);
  const wrapped = once(() => secretVariablesIn(definition));
  // A password may be wrapped by whatever it is handed to.
  const isSecret = ({ name: { text }, defaultValue }: Parameter): boolean =>
    defaultValue !== undefined &&
    (namesPassword(text) ||
      wrapped().has(text) ||
      wrappedKeysOf(tree, settings).includes(`${definition.name}::${text}`));
  return parametersOf(definition).map((each) => describeParameter(each, comment, isSecret(each)));
}

const coreTypeIn = ({ settings }: Workspace, name: string): ReturnType<typeof coreType> =>
  coreType(name, { puppet: settings.puppet, bundled: settings.bundledTypes });

/** Its own first, then the metaparameters. */
export function attributesOf(workspace: Workspace, { kind, name }: Owner): AttributeInfo[] {
  const core = kind === 'type' ? coreTypeIn(workspace, name) : undefined;
  const definition = core ? undefined : findDefinition(workspace, kind, name);
  const own = core
    ? [...core.attributes.values()]
    : definition
      ? parametersFor(workspace, definition)
      : rubyAttributes(workspace, kind, name);
  return [...own, ...METAPARAMETERS.values()];
}

function rubyAttributes(workspace: Workspace, kind: NameKind, name: string): AttributeInfo[] {
  const file = workspace.file(findRubyFile(workspace, kind, name) ?? '');
  const declared = file?.mentions.filter(({ target }) => target.kind === 'attribute') ?? [];
  return declared.map(({ target, span }, index) => {
    const body = span.source.text.slice(span.end, declared[index + 1]?.span.start);
    const listed = /newvalues[ (]([^\n)]*)/.exec(body)?.[1] ?? '';
    return { name: target.name, doc: rubyDoc(body), values: listed.match(/(?<=:)\w+/g) ?? [] };
  });
}

/** The first `desc`, `doc` or `@doc` text, in quotes or a heredoc. */
function rubyDoc(code: string): string {
  const found =
    /\b(?:desc|doc)\b[\s:=>(]*(?:<<[-~]?['"]?(\w+).*\n([^]*?)\n\s*\1\b|(["'])([^]*?)(?<!\\)\3)/.exec(code);
  return summaryOf(found?.[2] ?? found?.[4] ?? '');
}

export function documentationOf(
  workspace: Workspace,
  kind: NameKind,
  name: string,
): Documentation | undefined {
  const builtin = kind === 'function' ? findBuiltin(name, workspace.dialect) : undefined;
  if (builtin) {
    const overloads = builtin.overloads.map(({ signature }) => ({
      label: name + signature,
      parameters: parseSignature(signature).parameters.map(({ label }) => ({ label, doc: '' })),
    }));
    return { overloads, summary: builtin.doc };
  }
  const core = kind === 'type' ? coreTypeIn(workspace, name) : undefined;
  if (core) return { overloads: [{ label: name, parameters: [] }], summary: core.doc };
  const definition = findDefinition(workspace, kind, name);
  if (definition) return documentDefinition(workspace, definition);
  const dataType = kind === 'type' ? dataTypeDocumentation(workspace.dialect, name) : undefined;
  if (!dataType) return documentRuby(workspace, kind, name);
  return { overloads: [{ label: dataType.form, parameters: [] }], summary: dataType.summary };
}

export const summaryFor = ({ source, start }: NamedDefinition): string =>
  summaryOf(commentAbove(source, start));

function documentDefinition(workspace: Workspace, definition: NamedDefinition): Documentation {
  const summary = summaryFor(definition);
  if (definition.kind === 'type-alias') {
    return { overloads: [{ label: shorten(textOf(definition), MAX_SUMMARY), parameters: [] }], summary };
  }
  const parameters = parametersFor(workspace, definition).map(({ declaration = '', doc }) => ({
    label: declaration,
    doc,
  }));
  const labels = parameters.map(({ label }) => label);
  if (definition.kind === 'function') {
    const returns = definition.returnType ? ` >> ${oneLine(textOf(definition.returnType))}` : '';
    return {
      overloads: [{ label: `${definition.name}(${labels.join(', ')})${returns}`, parameters }],
      summary,
    };
  }
  const shown = labels.length > 9 ? [...labels.slice(0, 8), `# and ${labels.length - 8} more`] : labels;
  const list = shown.length > 0 ? ` (\n  ${shown.join(',\n  ')}\n)` : '';
  return { overloads: [{ label: `${definition.kind} ${definition.name}${list}`, parameters: [] }], summary };
}

const DISPATCH = /^([ \t]*)dispatch\b.*\n([^]*?)^\1(?:end|\})/gm;
const DISPATCH_PARAMETER = /^\s*(optional_|required_)?(repeated_)?param[ (]\s*["'](.*)["'],\s*:(\w+)/gm;

function documentRuby(workspace: Workspace, kind: NameKind, name: string): Documentation | undefined {
  const file = workspace.file(findRubyFile(workspace, kind, name) ?? '');
  if (!file) return undefined;
  const { source } = file;
  const start = file.mentions.find(({ defines }) => defines)?.span.start ?? 0;
  const summary = summaryOf(commentAbove(source, start)) || rubyDoc(source.text.slice(start));
  const overloads = [...source.text.matchAll(DISPATCH)].map(({ index, 2: body = '' }) => {
    const comment = commentAbove(source, index);
    const parameters = [...body.matchAll(DISPATCH_PARAMETER)].map(([, need, repeats, type, own = '']) => ({
      label: `${type} ${repeats ? '*' : ''}$${own}${need === 'optional_' && !repeats ? '?' : ''}`,
      doc: parameterDoc(comment, own),
    }));
    return { label: `${name}(${parameters.map(({ label }) => label).join(', ')})`, parameters };
  });
  const unknown = { label: kind === 'function' ? `${name}(…)` : name, parameters: [] };
  return { overloads: overloads.length > 0 ? overloads : [unknown], summary };
}
