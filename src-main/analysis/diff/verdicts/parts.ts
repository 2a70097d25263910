/** A file that a node reads may hold much that the node never runs. These are the units that run or do not. */
import { createHash } from 'node:crypto';
import { groupBy } from '../../../../src-shared/collections';
import { isError } from '../../../../src-shared/diagnostic';
import { parseFile } from '../../../compiler/loading';
import type { Compilation } from '../../../compiler/model';
import { HieraError, readDataFile, type DataFormat } from '../../../hiera';
import type { Program } from '../../../language/ast';
import { lineOf, walk, type Grammar, type Span, type SyntaxNode } from '../../../language';
import { translateErb } from '../../../ruby/erb';
import { baseName, type SourceTree } from '../../../source';
import { puppetLiteral } from '../../../values';
import type { SideName, Sides } from '../side';
import type { FileRole } from './file-roles';
import { rubyParts } from './ruby-parts';

/** A definition, an outcome of a conditional, a lambda, a default, a resource, a Hiera key, or the rest of a file. */
interface Part {
  /** See `PartsRun`. */
  id: string;
  line: number;
  /** Equal for the same code in the same definition or option, whatever its layout and comments. */
  fingerprint: string;
  /** Of the conditions around it. */
  guards?: string;
}

export interface EditedPart extends Pick<Part, 'id' | 'line'> {
  side: SideName;
  /** It is the same, but a condition around it is not. */
  isOnlyGuarded: boolean;
}

export interface Dissection {
  /** Those that only one side has. None for a file that cannot be taken apart. */
  parts: EditedPart[];
  /** Both sides parse alike, so only comments and layout differ. */
  isSameCode: boolean;
  /** It brings, drops or replaces a written value, as a refactoring seldom does. */
  changesValues: boolean;
}

interface Parsed {
  parts: Part[];
  whole: string;
  values: string[];
}

/** Nothing records which branches of Ruby code ran. */
export const RUBY_BRANCH = 'ruby branch';

/** Whatever is in no other part. It runs wherever the file is read. */
const REST = 'rest';

export const DATA_FORMATS = new Map<string, DataFormat>([
  ['yaml', 'unsafe-yaml'],
  ['yml', 'unsafe-yaml'],
  ['eyaml', 'unsafe-yaml'],
  ['json', 'json'],
]);

const extensionOf = (file: string): string => file.slice(file.lastIndexOf('.') + 1);
const idOf = ({ source, start, end }: Span): string => `${source.path}:${start}-${end}`;
const keyId = (key: string): string => `key ${key}`;

const isRuby = (file: string): boolean =>
  ['rb', 'erb'].includes(extensionOf(file)) || baseName(file) === 'Puppetfile';

export function dissect(
  file: string,
  role: FileRole,
  sides: Sides<{ tree: SourceTree; grammar: Grammar }>,
): Dissection {
  const isTemplate = ['epp', 'erb'].includes(extensionOf(file));
  const isOpaque =
    role.kind === 'other' || (role.kind === 'content' && !(isTemplate && file.includes('templates/')));
  const [from, to] = [sides.from, sides.to].map(({ tree, grammar }) =>
    isOpaque ? undefined : parse(tree, file, grammar),
  );
  if (!from || !to) return { parts: [], isSameCode: false, changesValues: false };
  const onlyIn = (side: SideName, own: Part[], other: Part[]): EditedPart[] => {
    const unmatched = groupBy(other, ({ fingerprint }) => fingerprint);
    const guarded = new Set(other.map(({ fingerprint, guards }) => fingerprint + guards));
    return own.flatMap(({ id, line, fingerprint, guards }) => {
      const isOnlyGuarded = unmatched.get(fingerprint)?.pop() !== undefined;
      return isOnlyGuarded && guarded.has(fingerprint + guards) ? [] : { id, line, side, isOnlyGuarded };
    });
  };
  return {
    parts: [...onlyIn('from', from.parts, to.parts), ...onlyIn('to', to.parts, from.parts)],
    isSameCode: from.whole === to.whole,
    changesValues: areOtherValues(from.values, to.values),
  };
}

/** To write a value more often or less often, as when it moves into a variable, changes nothing. */
function areOtherValues(from: string[], to: string[]): boolean {
  const [before, after] = [groupBy(from, String), groupBy(to, String)];
  const hasMore = (own: typeof before, other: typeof before): boolean =>
    [...own].some(([value, { length }]) => length > (other.get(value)?.length ?? 0));
  return before.size !== after.size || (hasMore(before, after) && hasMore(after, before));
}

/** The keys of `$facts['os']` and `File['a']` only name other things. */
function valuesIn(program: Program): string[] {
  const values: string[] = [];
  walk(program, (node, ancestors) => {
    if (ancestors.at(-1)?.kind === 'access') return;
    if (node.kind === 'regex') values.push(node.pattern);
    else if (node.kind === 'render-text') values.push(node.text);
    else if ('value' in node && typeof node.value !== 'object') values.push(String(node.value));
  });
  return values;
}

function parse(tree: SourceTree, file: string, grammar: Grammar): Parsed | undefined {
  if (tree.kind(file) !== 'file') return { parts: [], whole: '', values: [] };
  if (isRuby(file)) return parsedRuby(tree.readText(file) ?? '', extensionOf(file) === 'erb');
  const program = programOf(tree, file, grammar);
  if (program)
    return {
      parts: partsOfProgram(program),
      whole: digest([program.parameters, program.body]),
      values: valuesIn(program),
    };
  const parts = partsOfData(tree, file);
  if (!parts) return undefined;
  const values = parts.map(({ fingerprint }) => fingerprint);
  return { parts: baseName(file) === 'hiera.yaml' ? [] : parts, whole: digest(values), values };
}

function parsedRuby(text: string, isTemplate: boolean): Parsed | undefined {
  const found = rubyParts(isTemplate ? translateErb(text).ruby : text, isTemplate);
  if (!found) return undefined;
  const branches = found.branches.map(({ line, code }) => ({ id: RUBY_BRANCH, line, fingerprint: code }));
  return {
    parts: [{ id: REST, line: 1, fingerprint: found.rest }, ...branches],
    values: [],
    whole: digest(found.whole),
  };
}

function parsedPuppet(tree: SourceTree, file: string, grammar: Grammar): ReturnType<typeof parseFile> {
  const extension = extensionOf(file);
  if (extension !== 'pp' && extension !== 'epp') return undefined;
  return parseFile(tree, file, extension === 'pp' ? 'manifest' : 'epp', grammar);
}

/** Undefined unless the file is a manifest or an EPP template that parses. */
export function programOf(tree: SourceTree, file: string, grammar: Grammar): Program | undefined {
  const parsed = parsedPuppet(tree, file, grammar);
  return parsed?.diagnostics.some(isError) ? undefined : parsed?.program;
}

export function syntaxErrorLine(tree: SourceTree, file: string, grammar: Grammar): number | undefined {
  return parsedPuppet(tree, file, grammar)?.diagnostics.find(isError)?.line;
}

export const dataKeys = (tree: SourceTree, file: string): string[] =>
  (partsOfData(tree, file) ?? []).flatMap(({ id }) => (id === REST ? [] : id.slice(keyId('').length)));

function partsOfData(tree: SourceTree, file: string): Part[] | undefined {
  const format = DATA_FORMATS.get(extensionOf(file));
  if (!format) return undefined;
  try {
    const { entries, document } = readDataFile(tree, file, format);
    return entries.keys().map((key) => {
      const span = document.keySpan(entries, key);
      return {
        id: typeof key === 'string' && key !== 'lookup_options' ? keyId(key) : REST,
        line: span ? lineOf(span) : 1,
        fingerprint: puppetLiteral([key, entries.get(key) ?? null]),
      };
    });
  } catch (error) {
    if (error instanceof HieraError) return undefined;
    throw error;
  }
}

/** If `node` is a part: what tells it from its neighbours, and the condition that decides whether it runs. */
function placeAmong(
  node: SyntaxNode,
  parent: SyntaxNode | undefined,
): { label: unknown; guard?: unknown } | undefined {
  if (parent?.kind === 'if' && node !== parent.condition)
    return { label: 'if', guard: [parent.condition, parent.negated === (node === parent.body)] };
  if (parent?.kind === 'case') {
    const option = parent.options.find(({ body }) => body === node);
    if (option) return { label: option.patterns, guard: parent.subject };
  }
  if (parent?.kind === 'selector') {
    const option = parent.options.find(({ value }) => value === node);
    if (option) return { label: option.pattern, guard: parent.subject };
  }
  if (parent && 'parameters' in parent) {
    const parameter = parent.parameters?.find(({ defaultValue }) => defaultValue === node);
    if (parameter) return { label: parameter.name };
    if (node === parent.body && (parent.kind === 'lambda' || parent.kind === 'function'))
      return { label: 'body' };
  }
  if (node.kind === 'class' || node.kind === 'define') return { label: node.name };
  if (node.kind === 'node') return { label: node.matches };
  return node.kind === 'resource' ? { label: 'resource' } : undefined;
}

export const isPart = (node: SyntaxNode, parent: SyntaxNode | undefined): boolean =>
  placeAmong(node, parent) !== undefined;

const POSITIONS = new Set(['source', 'start', 'end']);

function partsOfProgram(program: Program): Part[] {
  const found = new Map<SyntaxNode, { labels: string; guards: string }>();
  const isInner = (value: unknown): boolean => found.has(value as SyntaxNode);
  walk(program, (node, ancestors) => {
    const place = placeAmong(node, ancestors.at(-1));
    if (!place) return;
    const outer = found.get(ancestors.findLast(isInner) ?? program);
    const guards = place.guard ? digest([outer?.guards, place.guard]) : (outer?.guards ?? '');
    found.set(node, { labels: digest([outer?.labels, place.label]), guards });
  });
  const parts = [...found].map(([node, { labels, guards }]) => ({
    id: idOf(node),
    line: lineOf(node),
    fingerprint: digest([labels, { ...node }], isInner),
    guards,
  }));
  const rest = [program.parameters, program.body.statements.filter((each) => !isInner(each))];
  return [{ id: REST, line: 1, fingerprint: digest(rest, isInner) }, ...parts];
}

function digest(syntax: unknown, isLeftOut: (value: unknown) => boolean = () => false): string {
  const text = JSON.stringify(syntax, (key, value: unknown) => {
    if (POSITIONS.has(key) || isLeftOut(value)) return undefined;
    return typeof value === 'bigint' ? `${value}` : value;
  });
  return createHash('sha256').update(text).digest('base64');
}

/** The parts that one compile ran. */
export class PartsRun {
  private readonly code = new Set<string>([REST]);
  /** The files that gave each key's answer. */
  private readonly answers = new Map<string, Set<string | undefined>>();

  constructor({ resources, history, hiera }: Compilation) {
    for (const { definition, declaration, virtual, exported } of resources) {
      if (virtual && !exported) continue;
      for (const syntax of [definition?.syntax, declaration.syntax?.expression])
        if (syntax) this.code.add(idOf(syntax));
    }
    for (const span of history.optionalCode) this.code.add(idOf(span));
    for (const { taken } of history.branches) if (taken) this.code.add(idOf(taken));
    for (const [id, found] of groupBy(hiera.contributions, ({ key }) => keyId(key)))
      this.answers.set(id, new Set(found.map(({ span }) => span?.source.path)));
  }

  includes(node: SyntaxNode): boolean {
    return this.code.has(idOf(node));
  }

  /** `file` is one that the compile read. */
  has(file: string, { id }: EditedPart): boolean {
    const files = [...(this.answers.get(id) ?? [])];
    // A backend function's answer is placed at its level, and may be from any file.
    const mayBeThis = (each: string | undefined): boolean =>
      each === undefined || each === file || baseName(each) === 'hiera.yaml';
    return this.code.has(id) || files.some(mayBeThis);
  }
}
