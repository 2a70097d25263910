import type { Hover, HoverPart } from '../../../src-shared/editor';
import { placeOf } from '../../language';
import { attributesOf, documentationOf } from './documentation';
import type { Mention } from './mentions/mention';
import { definitionsOf, describe, mentionsAt, rangeOf, type Cursor, type NodeCompile } from './navigation';
import { declarationsOnNode } from './node/titles';
import { valuesOnNode } from './node/values';
import { ownerOf, resolve, type CodeSymbol } from './symbols';
import type { Workspace } from './workspace';

export async function hoverAt(
  workspace: Workspace,
  cursor: Cursor,
  onNode: NodeCompile,
): Promise<Hover | null> {
  const [mention] = mentionsAt(workspace, cursor);
  const [symbol] = mention ? resolve(workspace, mention) : [];
  if (!mention || !symbol) return null;
  const parts = await partsFor(workspace, mention, symbol, onNode);
  return parts.length > 0 ? { range: rangeOf(mention.extent ?? mention.span), parts } : null;
}

const prose = (text: string | undefined): HoverPart[] => (text ? [{ kind: 'text', text }] : []);
const code = (text: string | undefined): HoverPart[] => (text ? [{ kind: 'code', text }] : []);

async function partsFor(
  workspace: Workspace,
  mention: Mention,
  symbol: CodeSymbol,
  onNode: NodeCompile,
): Promise<HoverPart[]> {
  switch (symbol.kind) {
    case 'class':
    case 'type':
    case 'function': {
      const { overloads = [], summary } = documentationOf(workspace, symbol.kind, symbol.name) ?? {};
      return [...code(overloads.map(({ label }) => label).join('\n')), ...prose(summary)];
    }
    case 'file':
      return [{ kind: 'text', text: 'Found at', place: { file: symbol.name } }];
    case 'resource': {
      if (mention.defines) return [];
      const declared = declarationsOnNode(workspace, mention, await onNode());
      const spans =
        declared.length > 0 ? declared : definitionsOf(workspace, symbol, mention.span.source.path);
      return spans
        .slice(0, 3)
        .map((span) => ({ kind: 'text', text: `${describe(symbol)} is declared at`, place: placeOf(span) }));
    }
    case 'key':
    case 'variable': {
      const owner = ownerOf(symbol);
      const attribute = owner && attributesOf(workspace, owner).find(({ name }) => name === symbol.name);
      const compilation = await onNode();
      const values = compilation ? valuesOnNode(workspace, mention, symbol, compilation) : [];
      return [...values, ...code(attribute?.declaration), ...prose(attribute?.doc)];
    }
  }
}
