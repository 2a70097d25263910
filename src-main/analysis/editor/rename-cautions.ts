import type { Renameable } from '../../../src-shared/editor';
import { listOf } from '../../../src-shared/wording';
import { lineOf, type Span } from '../../language';
import { Ownership } from '../ownership';
import type { NamedDefinition } from './definitions';
import { leafOf } from './mentions/mention';
import { TOP_SCOPE } from './scopes';
import { type CodeSymbol, ownerOf } from './symbols';
import type { Workspace } from './workspace';

/** What is being renamed. */
export interface Subject extends Omit<Renameable, 'range'> {
  readonly symbol: CodeSymbol;
  /** The class or define itself, or the one that has this parameter. */
  readonly definition: NamedDefinition | undefined;
}

const MOST_LEFTOVERS_SHOWN = 5;

/** What no search can see: names that are computed, or set outside the codebase. */
export function reminderFor({ symbol, noun }: Subject): string | undefined {
  if (symbol.within === TOP_SCOPE.id) return 'A node classifier or a fact may also set this variable.';
  if (noun === 'parameter')
    return "Values passed in a hash from elsewhere (create_resources, '* =>') or by a node classifier keep the old name.";
  return noun === 'class'
    ? 'A node classifier, or a name put together at compile time, keeps the old name.'
    : undefined;
}

/** Places that the rename leaves alone, and that may yet mean the old name or the new. */
export function cautionsFor(
  after: Workspace,
  { symbol, noun, name }: Subject,
  edited: readonly string[],
  captures: readonly Span[],
): string[] {
  const owner = ownerOf(symbol);
  const cautions = captures.map(
    (span) =>
      `The pattern at ${span.source.path}:${lineOf(span)} would give its lookup options to the new name.`,
  );

  const qualified = symbol.kind === 'variable' ? owner?.kind === 'class' && `${owner.name}::${name}` : name;
  const leftovers = [
    ...(qualified ? after.filesWith(qualified).flatMap(({ source }) => placesOf(qualified, source)) : []),
    ...(symbol.kind === 'variable' ? edited.flatMap((path) => unexplained(after, path, name)) : []),
    ...(noun === 'parameter' && owner?.kind === 'type' ? nestedKeys(after, name) : []),
  ].map((span) => `${span.source.path}:${lineOf(span)}`);
  const places = [...new Set(leftovers)];
  if (places.length > 0)
    cautions.push(`The old name still appears at ${listOf(places, MOST_LEFTOVERS_SHOWN)}.`);
  return cautions;
}

function placesOf(name: string, source: Span['source'], sigil = ''): Span[] {
  const pattern = new RegExp(`(?<!\\w|\\w::|[/.-])${sigil}${name}(?![\\w/-]|::|\\.\\w)`, 'gi');
  return [...source.text.matchAll(pattern)].map(({ index, 0: text }) => ({
    source,
    start: index,
    end: index + text.length,
  }));
}

/** A `$name` that is no variable to the parser, as in the text of an `inline_epp`. */
function unexplained(after: Workspace, path: string, name: string): Span[] {
  const file = after.file(path);
  if (!file?.parsed) return [];
  const understood = new Set(
    file.mentions.filter(({ target }) => leafOf(target.name) === name).map(({ span }) => span.end),
  );
  return placesOf(name, file.source, '\\$').filter(({ end }) => !understood.has(end));
}

/** A define's parameters are often keys inside a Hiera hash that is passed to it whole. */
function nestedKeys(after: Workspace, name: string): Span[] {
  const ownership = new Ownership(after);
  return after
    .filesWith(name)
    .filter(({ language, source }) => language === 'data' && ownership.isOwn(source.path))
    .flatMap(({ source }) => placesOf(name, source))
    .filter(({ source, end }) => /^["']?:\s/.test(source.text.slice(end, end + 3)));
}
