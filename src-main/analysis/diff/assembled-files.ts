import { refOf, type CatalogResource } from '../../../src-shared/catalog';
import type { Ref } from '../../../src-shared/diagnostic';
import type { AssembledChange } from '../../../src-shared/diff/change';
import { asJoined, fragmentFinder, isPlainText } from './concat';
import { managedName, type Pairing } from './pairing';
import { servedId, servedText, type ServedFiles } from './served-files';
import { textParameter, type Side, type SideName, type Sides } from './side';

interface Piece {
  fragment: Ref;
  text: string;
}

export interface AssembledFile {
  change: AssembledChange;
  /** The fragments of both sides. */
  fragments: Ref[];
}

/** The files that the concat module would put together differently. */
export function assembledFiles(sides: Sides, pairing: Pairing): AssembledFile[] {
  const knowsFiles = !sides.from.saved && !sides.to.saved;
  const assemblers = { from: assembler(sides.from, knowsFiles), to: assembler(sides.to, knowsFiles) };
  return [...pairing.pairs.values()]
    .filter(({ latest }) => latest.type === 'Concat_file' && isPlainText(latest))
    .flatMap((pair): AssembledFile[] => {
      const piecesOn = (side: SideName): Piece[] | undefined => pair[side] && assemblers[side](pair[side]);
      const [before, after] = [piecesOn('from'), piecesOn('to')];
      const [from, to] = [before, after].map((pieces) => pieces?.map(({ text }) => text).join(''));
      if (from === to) return [];
      const kind = before && after ? 'changed' : after ? 'added' : 'removed';
      return [
        {
          change: { type: 'assembled', kind, resource: pair.ref, name: managedName(pair.latest), from, to },
          fragments: [
            ...(before ?? []).map(({ fragment }) => pairing.current(fragment)),
            ...(after ?? []).map(({ fragment }) => fragment),
          ],
        },
      ];
    });
}

function assembler(
  { catalog, code }: Side,
  knowsFiles: boolean,
): (file: CatalogResource) => Piece[] | undefined {
  const fragmentsOf = fragmentFinder(catalog?.resources ?? []);
  return (file) => {
    if (textParameter(file, 'ensure') === 'absent') return undefined;
    return fragmentsOf(file).map((fragment) => ({
      fragment: refOf(fragment),
      text: asJoined(file, textOf(fragment, knowsFiles ? code?.served : undefined)),
    }));
  };
}

function textOf(fragment: CatalogResource, served: ServedFiles | undefined): string {
  const content = textParameter(fragment, 'content');
  if (content !== undefined) return content;
  const file = served?.behind(fragment).get('');
  if (file)
    return servedText(file) ?? `[the bytes of ${file.path}, version ${servedId(file)?.slice(0, 7)}]\n`;
  return `[the text of ${JSON.stringify(fragment.parameters?.source ?? fragment.parameters?.content ?? fragment.title)}]\n`;
}
