import type { EditPlace } from '../../src-shared/diff/change';
import { chooseNode, chooseRevision, openPlace } from '../store';
import { useComparison } from './comparison-store';

/** Opens a place in the editor, at the revision of the side that it belongs to. */
export function goToSource(place: EditPlace, node?: string): void {
  const { request, fromRev } = useComparison.getState();
  chooseRevision(place.side === 'from' ? fromRev : request?.to.rev);
  if (node) chooseNode(node);
  openPlace({ file: place.file, line: place.line });
}
