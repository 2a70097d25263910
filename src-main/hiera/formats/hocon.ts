import type { SourceFile, Span } from '../../language';
import { isArray, isHash, PuppetHash, rubyToS, type Value } from '../../values';
import { KeyPlaces, MAX_NESTING, syntaxError, type Document } from './document';
import { readHoconFields, type Field, type Piece } from './hocon-syntax';

/** Substitutions can double a value on every line. */
const MAX_JOINED_LENGTH = 1_000_000;

/** HOCON without includes. Substitutions see the file only, never the environment of a process. */
export function parseHocon(source: SourceFile): Document {
  return new Resolver(source).resolve(readHoconFields(source));
}

/** Everything assigned to one key: its fields if it is an object, over what it held before. */
class Slot {
  readonly children = new Map<string, Slot>();
  isObject = false;
  pieces: Piece[] | undefined;
  earlier: Slot | undefined;
  result: { value: Value | undefined } | 'resolving' | undefined;

  constructor(readonly span?: Span) {}
}

function assign(root: Slot, { path, span, appends, value }: Field, prefix: string[]): void {
  const whole = [...prefix, ...path];
  const [first] = value;
  const object = !appends && value.length === 1 && first?.kind === 'object' ? first : undefined;
  let slot = root;
  path.forEach((name, index) => {
    const earlier = slot.children.get(name);
    const isObject = index < path.length - 1 || object !== undefined;
    const next =
      isObject && earlier?.isObject ? earlier : Object.assign(new Slot(span), { isObject, earlier });
    slot.children.set(name, next);
    slot = next;
  });
  if (object) return object.fields.forEach((field) => assign(slot, field, whole));
  const itself: Piece = { kind: 'substitution', path: whole, optional: true, offset: span.start };
  slot.pieces = appends ? [itself, { kind: 'list', items: [value] }] : value;
}

function overlay(lower: PuppetHash, upper: PuppetHash): PuppetHash {
  const merged = new PuppetHash(upper);
  for (const [key, below] of lower) {
    const value = merged.get(key);
    if (value === undefined) merged.set(key, below);
    else if (isHash(below) && isHash(value)) merged.set(key, overlay(below, value));
  }
  return merged;
}

class Resolver {
  private readonly places = new KeyPlaces();
  private readonly root = Object.assign(new Slot(), { isObject: true });
  private depth = 0;

  constructor(private readonly source: SourceFile) {}

  resolve(fields: Field[]): Document {
    return this.places.document(this.object(fields, this.root));
  }

  private object(fields: Field[], slot = new Slot()): PuppetHash {
    for (const field of fields) assign(slot, field, []);
    return this.children(slot);
  }

  private children(slot: Slot): PuppetHash {
    const hash = new PuppetHash();
    for (const [name, child] of slot.children) {
      const value = this.valueOf(child);
      if (value !== undefined) this.places.set(hash.set(name, value), name, child.span);
    }
    return hash;
  }

  /** A key that refers to itself means what it held before. */
  private valueOf(slot: Slot | undefined): Value | undefined {
    if (!slot) return undefined;
    if (slot.result === 'resolving') return this.valueOf(slot.earlier);
    if (slot.result) return slot.result.value;
    if (++this.depth > MAX_NESTING) throw this.fault(slot.span?.start ?? 0, 'the data is nested too deeply');
    slot.result = 'resolving';
    let value = slot.pieces ? this.join(slot.pieces, slot.span?.start ?? 0) : this.children(slot);
    if (value === undefined || isHash(value)) {
      const earlier = this.valueOf(slot.earlier);
      if (value === undefined) value = earlier;
      else if (isHash(earlier)) value = overlay(earlier, value);
    }
    this.depth--;
    slot.result = { value };
    return value;
  }

  private join(pieces: Piece[], offset: number): Value | undefined {
    const parts = pieces.flatMap((piece) => {
      const value = this.pieceValue(piece, offset);
      return value === undefined ? [] : [{ piece, value }];
    });
    if (parts.length <= 1) return parts[0]?.value;
    const values = parts.filter(({ piece }) => piece.kind !== 'space').map(({ value }) => value);
    if (values.length > 0 && values.every(isHash)) return values.reduce(overlay);
    let joined: string | Value[];
    if (values.length > 0 && values.every(isArray)) joined = ([] as Value[]).concat(...values);
    else if (values.some((value) => isArray(value) || isHash(value))) {
      throw this.fault(offset, 'a list or an object cannot be joined to a value of another kind');
    } else joined = parts.map(({ piece, value }) => ('text' in piece ? piece.text : rubyToS(value))).join('');
    if (joined.length > MAX_JOINED_LENGTH)
      throw this.fault(offset, 'substitutions make this value too large');
    return joined;
  }

  private pieceValue(piece: Piece, offset: number): Value | undefined {
    switch (piece.kind) {
      case 'scalar':
        return piece.value;
      case 'space':
        return piece.text;
      case 'list':
        return piece.items.map((item) => this.join(item, offset)).filter((value) => value !== undefined);
      case 'object':
        return this.object(piece.fields);
      case 'substitution': {
        const value = this.find(this.root, piece.path);
        if (value !== undefined || piece.optional) return value;
        throw this.fault(piece.offset, `nothing in this file sets \${${piece.path.join('.')}}`);
      }
    }
  }

  private find(slot: Slot, path: string[]): Value | undefined {
    const [name, ...rest] = path;
    const child = name === undefined ? undefined : slot.children.get(name);
    if (child) return this.find(child, rest);
    const start = name !== undefined && slot.isObject ? slot.earlier : slot;
    return path.reduce((value, key) => (isHash(value) ? value.get(key) : undefined), this.valueOf(start));
  }

  private fault(offset: number, problem: string): Error {
    return syntaxError(this.source, offset, problem);
  }
}
