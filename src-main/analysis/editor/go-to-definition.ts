/** Go to definition, which may consult the chosen node's compile. */
import type { Locations } from '../../../src-shared/editor';
import type { Span } from '../../language';
import type { Mention } from './mentions/mention';
import {
  type Cursor,
  definitionsOf,
  locationsFor,
  mentionsAt,
  mentionsFrom,
  type NodeCompile,
} from './navigation';
import { winningDataFirst } from './node/data-verdicts';
import { declarationsOnNode } from './node/titles';
import { type CodeSymbol, ownerOf, resolve } from './symbols';
import type { Workspace } from './workspace';

export async function definitionAt(
  workspace: Workspace,
  cursor: Cursor,
  onNode: NodeCompile,
): Promise<Locations | null> {
  for (const mention of mentionsAt(workspace, cursor)) {
    const symbols = resolve(workspace, mention);
    const spans = await Promise.all(symbols.map((symbol) => targetsOf(workspace, mention, symbol, onNode)));
    if (symbols[0] && spans.flat().length > 0) return locationsFor(mention, symbols[0], spans.flat());
  }
  return null;
}

/** Hiera's keys lead to the code that reads them, and that code leads back to the keys. */
async function targetsOf(
  workspace: Workspace,
  mention: Mention,
  symbol: CodeSymbol,
  onNode: NodeCompile,
): Promise<Span[]> {
  const { target, defines, span } = mention;
  const { path } = span.source;
  const keyMentions = (areDefining: boolean): Span[] =>
    mentionsFrom(workspace, symbol, path, areDefining ? 'data' : undefined)
      .filter((each) => each.target.kind === 'key' && each.defines === areDefining)
      .map((each) => each.extent ?? each.span);

  if (target.kind === 'key' && defines && symbol.kind === 'key') return keyMentions(false);
  const isParameter = target.kind === 'variable' && defines && ownerOf(symbol)?.kind === 'class';
  const data = isParameter || (target.kind === 'key' && !defines) ? keyMentions(true) : [];
  if (data.length > 0) return data.length > 1 ? winningDataFirst(data, await onNode()) : data;

  const written = definitionsOf(workspace, symbol, path);
  if (symbol.kind !== 'resource' || defines || written.length === 1) return written;
  const declared = declarationsOnNode(workspace, mention, await onNode());
  return declared.length > 0 ? declared : written;
}
