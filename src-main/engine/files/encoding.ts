import { diffArrays } from 'diff';
import { FailureError } from '../../../src-shared/failure';
import {
  BYTE_ORDER_MARK,
  bytesOfString,
  decodeText,
  encodeText,
  invalidByteAt,
  markedText,
  withoutMark,
  type Overlay,
  type SourceTree,
} from '../../source';
import { attempt } from '../../storage/disk-errors';

/** What the editor can save. A file is saved in the first that gives its bytes back. */
const ENCODINGS = ['UTF-8', 'Latin-1', 'Windows-1252', 'UTF-16LE', 'UTF-16BE'];

/** As git tells a binary file. */
const BINARY_PROBE_LENGTH = 8000;

export interface EditableFile {
  readonly text: string;
  readonly encoding: string;
  readonly mark: string;
}

const NEW_FILE: EditableFile = { text: '', encoding: 'UTF-8', mark: '' };

/** Undefined for a binary file, and for any other that a save would damage. */
export function editableFile(bytes: Uint8Array): EditableFile | undefined {
  const whole = markedText(bytes);
  if (whole.slice(0, BINARY_PROBE_LENGTH).includes('\0')) return undefined;
  const encoding = ENCODINGS.find((each) => encodeText(whole, each).equals(bytes));
  const mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  return encoding === undefined ? undefined : { text: withoutMark(whole), encoding, mark };
}

/** The bytes of `edited` when it is saved over `old`: with the encoding, mark and line ends of that. */
export function bytesToSave(path: string, edited: string, old: Uint8Array | undefined): Buffer {
  const { text: original, encoding, mark } = (old && editableFile(old)) ?? NEW_FILE;
  // A fix is made on Puppet's reading of the file, which still holds its bytes.
  const isRaw = invalidByteAt(edited) !== undefined;
  const shown = isRaw ? decodeText(bytesOfString(edited), encoding) : edited;
  const text = mark + withLineEndsOf(original, mark ? withoutMark(shown) : shown);
  const bytes = encodeText(text, encoding);
  const kept = decodeText(bytes, encoding);
  if (kept === text) return bytes;
  const offset = text.split('').findIndex((unit, index) => unit !== kept[index]);
  const [stray] = text.slice(offset);
  const line = text.slice(0, offset).split('\n').length;
  throw new FailureError(
    'not-encodable',
    `${path} is ${encoding}, which cannot hold the '${stray}' on line ${line}.`,
  );
}

/** Unsaved text with the bytes that saving would give it, since those are what Puppet accepts or refuses. */
export function asSaved(overlay: Overlay, base: SourceTree): Overlay {
  const entries = Object.entries(overlay).map(([path, data]) => {
    const old = base.readText(path) ?? '';
    const isPlain = !old.startsWith(BYTE_ORDER_MARK) && invalidByteAt(old) === undefined;
    if (isPlain || typeof data !== 'string') return [path, data] as const;
    return [path, attempt(() => bytesToSave(path, data, base.readBytes(path))) ?? data] as const;
  });
  return Object.fromEntries(entries);
}

/** Gives `text` the line ends of `original`. In a mixed file each line keeps its own, even if it is edited. */
function withLineEndsOf(original: string, text: string): string {
  const ends = original.match(/\r?\n/g) ?? [];
  const crlfCount = ends.filter((end) => end === '\r\n').length;
  const usual = crlfCount * 2 > ends.length ? '\r\n' : '\n';
  const lines = text.split(/\r?\n/);
  if (ends.length === 0) return text;
  if (crlfCount === 0 || crlfCount === ends.length) return lines.join(usual);

  const newEnds: string[] = [];
  let oldLine = 0;
  let replaced: string[] = [];
  for (const { added, removed, count } of diffArrays(original.split(/\r?\n/), lines)) {
    const own = added ? replaced : ends.slice(oldLine, oldLine + count);
    for (let step = 0; step < count && !removed; step++) newEnds.push(own[step] ?? usual);
    replaced = removed ? own : [];
    if (!added) oldLine += count;
  }
  return lines.map((line, index) => (index < lines.length - 1 ? line + newEnds[index] : line)).join('');
}
