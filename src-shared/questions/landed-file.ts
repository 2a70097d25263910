/** A file as the agent would write it. */
import type { Basis } from '../basis';
import type { Place, Ref } from '../diagnostic';
import { listOf } from '../wording';

/** All of a file, or one of its fragments. */
export interface Piece {
  resource: Ref;
  declaredAt: Place;
  /** Empty if it is binary. */
  text: string;
  /** In Base64, where they are not UTF-8 text. */
  bytes?: string;
  /** For each line of `text`: its line in a template or a served file, or else where the content is given. */
  lines: Place[];
  /** Some or all of it is a secret. */
  masked?: true;
}

export interface LandedFile {
  node: string;
  path: string;
  resource: Ref;
  /** Undefined if the catalog does not hold all of the bytes. `reason` then says why. */
  file?: { pieces: Piece[] };
  reason?: string;
  /** It has `replace => false`. */
  keepsExisting?: true;
  /** Other resources that change the same file on the machine, such as a `file_line`. */
  editedBy: Ref[];
  basis: Basis;
}

/** A sentence for each way in which the machine's file may differ from what is shown. */
export function caveatsOfFile({ file, keepsExisting, editedBy }: LandedFile): string[] {
  return [
    file?.pieces.some(({ masked }) => masked) && 'Its secrets are masked.',
    keepsExisting && 'A file that is there already keeps its content.',
    editedBy.length > 0 && `It is edited on the machine by ${listOf(editedBy)}.`,
  ].filter((sentence) => typeof sentence === 'string');
}
