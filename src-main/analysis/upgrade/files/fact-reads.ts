/** The places where a file names a top-scope variable or a fact, in each language that can. */
import {
  CallNode,
  InstanceVariableReadNode,
  InstanceVariableWriteNode,
  type Node,
} from '@ruby/prism/src/nodes.js';
import { type DataFormat, HieraError, INTERPOLATION, parseHocon, parseJson, parseYaml } from '../../../hiera';
import { SourceFile, type Span, type SyntaxNode, textOf } from '../../../language';
import type { Program } from '../../../language/ast';
import { placedErb, type PlacedRuby, stringArgument, variableAskedBy } from '../../../ruby/parse';
import { isArray, isHash, type Value } from '../../../values';
import { callOf } from '../../editor/mentions/calls';
import { type Scope, walkWithScopes } from '../../editor/scopes';
import { guardsOf } from '../../validate';
import { indexesOf, structuredRead } from '../rewrites';

export interface FactRead {
  readonly span: Span;
  readonly name: string;
  /** Set if a local variable of that name would be found first. A template's scope is not known. */
  readonly within?: Scope | 'template';
  /** Under strict variables, its absence is an error and not an empty value. */
  readonly isStrict: boolean;
  /** The text for `span` that reads this path in `$facts`. */
  readonly respelt?: (path: readonly string[]) => string;
}

const withoutTop = (name: string): string => name.replace(/^::/, '');

/** `'osfamily'` in `['osfamily']` becomes `'os']['family'`. */
const asKeys = (path: readonly string[]): string => indexesOf(path).slice(1, -1);

function readsAt(node: SyntaxNode, parent: SyntaxNode | undefined, scope: Scope): FactRead[] {
  if (node.kind === 'variable') {
    const within = node.name.startsWith('::') ? undefined : scope;
    const respelt = (path: readonly string[]): string => structuredRead(node, parent, path);
    return [{ span: node, name: withoutTop(node.name), within, isStrict: true, respelt }];
  }
  if (node.kind === 'access' && node.target.kind === 'variable' && withoutTop(node.target.name) === 'facts') {
    const [key] = node.keys;
    const isNamed = key?.kind === 'string' || key?.kind === 'word';
    return isNamed ? [{ span: key, name: key.value, isStrict: false, respelt: asKeys }] : [];
  }
  const { name, args: [first] = [] } = callOf(node) ?? {};
  if (first?.kind !== 'string') return [];
  const read = { span: first, isStrict: false };
  if (name?.text === 'fact')
    return [{ ...read, name: first.value, respelt: (path) => `'${path.join('.')}'` }];
  if (name?.text === 'getvar')
    return [{ ...read, name: /^(?:::|facts\.)(\w+)$/.exec(first.value)?.[1] ?? '' }];
  if (name?.text !== 'inline_template') return [];
  // A fix would have to escape its quotes for the string that it stands in.
  return readsInRuby(placedErb(first, textOf(first).charAt(0)), true).map(
    ({ respelt, within, ...inner }) => ({
      ...inner,
      within: within && scope,
    }),
  );
}

export function readsInProgram(
  program: Program,
  isTemplate: boolean,
  wanted: (name: string) => boolean,
): FactRead[] {
  const reads: FactRead[] = [];
  walkWithScopes(program, isTemplate, (node, scope, ancestors) => {
    for (const read of readsAt(node, ancestors.at(-1), scope).filter(({ name }) => wanted(name))) {
      const { names, coversAll } = guardsOf(node, ancestors);
      const wasAskedFor = names.some((asked) => asked.replace(/^\$(::)?/, '') === read.name);
      if (!coversAll && !wasAskedFor) reads.push(read);
    }
  });
  return reads;
}

export function readsInRuby({ nodes, spanOf }: PlacedRuby, isTemplate: boolean): FactRead[] {
  const assigned = new Set(
    nodes.flatMap((node) => (node instanceof InstanceVariableWriteNode ? node.name : [])),
  );
  const isVariable = (node: Node | null): node is InstanceVariableReadNode =>
    isTemplate && node instanceof InstanceVariableReadNode && !assigned.has(node.name);
  const isFacts = (node: Node | null): boolean =>
    isVariable(node) ? node.name === '@facts' : withoutTop(variableAskedBy(node) ?? '') === 'facts';

  return nodes.flatMap((node): FactRead[] => {
    const span = spanOf(node.location);
    const inFacts = (path: readonly string[]): string => `@facts${indexesOf(path)}`;
    if (isVariable(node)) {
      // In "#@name", no index may follow.
      const respelt = span.source.text[span.start - 1] === '#' ? undefined : inFacts;
      return [{ span, name: node.name.slice(1), within: 'template', isStrict: false, respelt }];
    }
    const asked = variableAskedBy(node);
    if (asked !== undefined) {
      const within = isTemplate && !asked.startsWith('::') ? 'template' : undefined;
      return [
        { span, name: withoutTop(asked), within, isStrict: true, ...(isTemplate && { respelt: inFacts }) },
      ];
    }
    const key =
      node instanceof CallNode && node.name === '[]' && isFacts(node.receiver) && stringArgument(node);
    return key
      ? [{ span: spanOf(key.location), name: key.unescaped.value, isStrict: false, respelt: asKeys }]
      : [];
  });
}

const INTERPOLATED_NAME = /^\s*(?:(?:::)?(?:facts\.)?(['"]?)(\w+)\1|scope\(\s*(['"])(?:::)?(\w+)\3\s*\))\s*$/;
const MARK = /%\{catwalk_mark_(\d+)\}/g;

function* stringsIn(root: Value): Generator<string> {
  const found = new Set<Value>([root]);
  for (const value of found) {
    if (typeof value === 'string') yield value;
    const parts = isArray(value) ? value : isHash(value) ? value.entries().flat() : [];
    for (const part of parts) found.add(part);
  }
}

/** Each interpolation is numbered and the file parsed again, which tells those in values from those in comments. */
export function readsInData(
  source: SourceFile,
  format: DataFormat,
  wanted: (name: string) => boolean,
): FactRead[] {
  const reads: FactRead[] = [];
  const marked = source.text.replace(INTERPOLATION, (whole, inside: string, start: number) => {
    const [, , plain, , scoped] = INTERPOLATED_NAME.exec(inside) ?? [];
    const name = plain ?? scoped ?? '';
    if (!wanted(name)) return whole;
    const span = { source, start, end: start + whole.length };
    reads.push({ span, name, isStrict: false, respelt: (path) => `%{facts.${path.join('.')}}` });
    return `%{catwalk_mark_${reads.length - 1}}`;
  });
  if (reads.length === 0) return [];
  const parse = format === 'json' ? parseJson : format === 'hocon' ? parseHocon : parseYaml;
  try {
    const texts = [...stringsIn(parse(new SourceFile(source.path, marked)).value)];
    const live = new Set(texts.flatMap((text) => [...text.matchAll(MARK)].map(([, index]) => Number(index))));
    return reads.filter((_, index) => live.has(index));
  } catch (error) {
    if (error instanceof HieraError) return [];
    throw error;
  }
}
