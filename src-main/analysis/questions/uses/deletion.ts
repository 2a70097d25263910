/** The edit that takes a thing out of the codebase. */
import type { Proposal } from '../../../../src-shared/api/edits';
import type { Edit } from '../../../../src-shared/diagnostic';
import { FailureError } from '../../../../src-shared/failure';
import type { Thing } from '../../../../src-shared/questions/uses';
import { textOf, type Span } from '../../../language';
import { filesBelow } from '../../../source';
import type { Workspace } from '../../editor/workspace';
import { Ownership } from '../../ownership';
import { entriesOf } from './data-entries';
import { definitionOf } from './things';

export const notDeletable = (reason: string): FailureError => new FailureError('not-deletable', reason);

const replacing = ({ source, start, end }: Span, text: string): Edit => ({
  file: source.path,
  start: source.positionAt(start),
  end: source.positionAt(end),
  text,
});

/** To Hiera a key with another name is gone, and so YAML aliases of its value still work. */
function withoutKey(workspace: Workspace, key: string): Proposal {
  const ownership = new Ownership(workspace);
  const all = entriesOf(workspace, key);
  const own = all.filter(({ span }) => ownership.isOwn(span?.source.path));
  // Nobody deletes the defaults of another's module along with a setting of their own.
  const entries = own.length > 0 ? own : all;
  if (entries.length === 0) throw notDeletable('No data file sets it, so there is nothing to delete.');
  const edits = entries.map(({ span }) => {
    const offset = span ? textOf(span).indexOf(key) : -1;
    if (!span || offset < 0)
      throw notDeletable('That was not tried, since one of its entries is not spelt out.');
    const end = span.start + offset + key.length;
    return replacing({ ...span, start: end, end }, '__deleted');
  });
  return { edits };
}

/** Fails with `not-deletable`. */
export function deletionOf(workspace: Workspace, { kind, name, place }: Thing): Proposal {
  if (kind === 'key') return withoutKey(workspace, name);
  if (place?.file === undefined)
    throw notDeletable('A fact comes from the machines. To see them without it, compare with other facts.');
  const definition = definitionOf(workspace, kind, name);
  const others = workspace
    .parse(place.file)
    ?.program.body.statements.filter(({ start }) => start !== definition?.start);
  if (definition && others?.length) return { edits: [replacing(definition, '')] };
  const files =
    workspace.tree.kind(place.file) === 'file' ? [place.file] : filesBelow(workspace.tree, place.file);
  return { files: Object.fromEntries(files.map((file) => [file, null])) };
}
