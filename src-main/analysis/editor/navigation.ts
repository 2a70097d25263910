/** From a name to its definitions and to all of its uses. */
import { isDeepStrictEqual } from 'node:util';
import { uniqueBy } from '../../../src-shared/collections';
import type { Position } from '../../../src-shared/diagnostic';
import type { Location, Locations, Range } from '../../../src-shared/editor';
import type { Compilation } from '../../compiler/model';
import { SourceFile, touches, type Span } from '../../language';
import { baseName } from '../../source';
import { capitalizeSegments } from '../../values';
import { findDefinition, findRubyFile } from './definitions';
import { leafOf, type Mention } from './mentions/mention';
import { isSame, ownerOf, resolve, type CodeSymbol } from './symbols';
import type { CodeFile, Language, Workspace } from './workspace';

export interface Cursor {
  readonly path: string;
  readonly position: Position;
}

/** The chosen node's compile. It is made only if it is asked for. */
export type NodeCompile = () => Promise<Compilation | undefined>;

export const rangeOf = ({ source, start, end }: Span): Range => ({
  start: source.positionAt(start),
  end: source.positionAt(end),
});

const MAX_PREVIEW = 200;

function locationOf(span: Span): Location {
  const range = rangeOf(span);
  const preview = span.source.lineText(range.start.line).trim().slice(0, MAX_PREVIEW);
  return { ...range, file: span.source.path, preview };
}

/** Innermost first: `File[$path]` has both a variable and a resource at its title. */
export function mentionsAt(workspace: Workspace, { path, position }: Cursor): Mention[] {
  const file = workspace.file(path);
  const offset = file?.source.offsetAt(position) ?? 0;
  const size = ({ extent, target }: Mention): number =>
    (extent ? extent.end - extent.start : 0) + (target.kind === 'resource' ? 0.5 : 0);
  return (file?.mentions ?? [])
    .filter(({ extent }) => extent && touches(extent, offset))
    .sort((one, other) => size(one) - size(other));
}

function mentionsIn(workspace: Workspace, symbol: CodeSymbol, files: readonly CodeFile[]): Mention[] {
  const word = wordFor(symbol).toLowerCase();
  const mayMatch = ({ target }: Mention): boolean => target.name.toLowerCase().includes(word);
  const found = files
    .flatMap(({ mentions }) => mentions)
    .filter(
      (mention) => mayMatch(mention) && resolve(workspace, mention).some((each) => isSame(each, symbol)),
    );
  return uniqueBy(found, ({ span }) => `${span.start} ${span.source.path}`);
}

/** Text that every mention of the symbol holds. */
function wordFor({ kind, name }: CodeSymbol): string {
  if (kind === 'file') return baseName(name).replace(/\.epp$/, '');
  return kind === 'resource' ? name : leafOf(name);
}

/** Every mention of the symbol, definitions included. The file at `path` counts even if no compile reads it. */
export function mentionsFrom(
  workspace: Workspace,
  symbol: CodeSymbol,
  path: string,
  only?: Language,
): Mention[] {
  const here = workspace.file(path);
  const others = workspace.filesWith(wordFor(symbol), only).filter(({ source }) => source.path !== path);
  // A computed title means the same only within its own file.
  const isLocal = symbol.kind === 'resource' && symbol.name.includes('$');
  return mentionsIn(workspace, symbol, [...(here ? [here] : []), ...(isLocal ? [] : others)]);
}

/** In Puppet code or Ruby; Hiera's values for a parameter are not among them. */
export function definitionsOf(workspace: Workspace, symbol: CodeSymbol, from: string): Span[] {
  if (symbol.kind === 'file') {
    return workspace.tree.kind(symbol.name) === 'file' ? [startOf(workspace, symbol.name)] : [];
  }
  const { kind, name } = ownerOf(symbol) ?? symbol;
  const isNamed = kind === 'class' || kind === 'type' || kind === 'function';
  const home =
    isNamed && (findDefinition(workspace, kind, name)?.source.path ?? findRubyFile(workspace, kind, name));
  const files = [...new Set([home || from, from])].flatMap((path) => workspace.file(path) ?? []);
  const isLocal = isNamed || symbol.within?.startsWith('local ');
  const mentions = isLocal ? mentionsIn(workspace, symbol, files) : mentionsFrom(workspace, symbol, from);

  const defining = mentions.filter(
    ({ defines, target }) => defines && (target.kind !== 'key' || kind === 'key'),
  );
  const passed = mentions.filter(({ target }) => target.kind === 'template-argument');
  const spans = (defining.length > 0 ? defining : passed).map(({ span, extent }) => extent ?? span);
  return spans.length === 0 && home && kind === symbol.kind ? [startOf(workspace, home)] : spans;
}

const startOf = (workspace: Workspace, path: string): Span => ({
  source: workspace.source(path) ?? new SourceFile(path, ''),
  start: 0,
  end: 0,
});

export function describe(symbol: CodeSymbol): string {
  const { kind, name, within = '' } = symbol;
  if (kind === 'resource') return `${capitalizeSegments(within)}[${name}]`;
  if (kind === 'file') return baseName(name);
  if (kind !== 'variable') return `${kind === 'key' ? 'Hiera key' : kind} ${name}`;
  const owner = ownerOf(symbol);
  return owner ? `$${name} of ${owner.name}` : `$${name}`;
}

export function locationsFor(mention: Mention, symbol: CodeSymbol, spans: readonly Span[]): Locations {
  const locations = uniqueBy(spans, ({ source, start }) => `${start} ${source.path}`).map(locationOf);
  return { subject: describe(symbol), origin: rangeOf(mention.extent ?? mention.span), locations };
}

export function referencesAt(workspace: Workspace, cursor: Cursor): Locations | null {
  const [mention] = mentionsAt(workspace, cursor);
  const symbols = mention ? resolve(workspace, mention) : [];
  const usesOf = (symbol: CodeSymbol): Span[] =>
    mentionsFrom(workspace, symbol, cursor.path).map(({ span, extent }) => extent ?? span);
  if (mention && symbols[0]) {
    const found = locationsFor(mention, symbols[0], symbols.flatMap(usesOf));
    const definitions = symbols
      .flatMap((symbol) => definitionsOf(workspace, symbol, cursor.path))
      .map(locationOf);
    const marked = (location: Location): Location =>
      definitions.some((each) => isDeepStrictEqual(each, location))
        ? { ...location, declares: true }
        : location;
    return { ...found, locations: found.locations.map(marked) };
  }

  // Away from any name, the question is about the file itself.
  if (!/(?:^|\/)(?:files|templates)\//.test(cursor.path)) return null;
  const file: CodeSymbol = { kind: 'file', name: cursor.path };
  const origin = { start: cursor.position, end: cursor.position };
  return { subject: describe(file), origin, locations: usesOf(file).map(locationOf) };
}
