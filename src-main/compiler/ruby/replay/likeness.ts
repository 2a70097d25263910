/** Which values Ruby cannot tell apart, even if they come from different compiles. */
import { LRUCache } from 'lru-cache';
import { isLasting } from '../../../values/types/lasting';
import { isType } from '../../../values/types/type';
import { PuppetHash, Sensitive, type Value, isArray } from '../../../values/value';

const MAX_DEPTH = 100;
/** About this many characters of a string go into a sketch. */
const SAMPLED = 10;
const LARGE_HASH = 8;
const TOLD_BY_TEXT: readonly string[] = ['default', 'regexp', 'binary', 'Resource', 'Class'];

/** `kept` must have a finite weight. */
export function isAlike(kept: Value, other: Value): boolean {
  if (typeof kept !== 'object' || typeof other !== 'object' || kept === null || other === null)
    return Object.is(kept, other);
  if (kept === other) return true;
  if (isArray(kept)) return isArray(other) && areAlike(kept, other);
  if (kept instanceof PuppetHash)
    return (
      other instanceof PuppetHash && kept.size === other.size && areAlike(kept.entries(), other.entries())
    );
  if (isArray(other) || other instanceof PuppetHash || kept.kind !== other.kind) return false;
  if (kept instanceof Sensitive) return other instanceof Sensitive && isAlike(kept.value, other.value);
  return TOLD_BY_TEXT.includes(kept.kind) && kept.identity() === other.identity();
}

function areAlike(kept: readonly Value[], others: readonly Value[]): boolean {
  if (kept.length !== others.length) return false;
  for (let index = 0; index < kept.length; index++)
    if (!isAlike(kept[index] ?? null, others[index] ?? null)) return false;
  return true;
}

/** Roughly the bytes that a value takes up. Infinite for one whose meaning depends on its compile. */
export function weightOf(value: Value, depth = 0): number {
  if (typeof value === 'string') return value.length + 16;
  if (typeof value !== 'object' || value === null) return 16;
  if (depth > MAX_DEPTH) return Infinity;
  if (isArray(value) || value instanceof PuppetHash) {
    let weight = 32;
    for (const item of value) if ((weight += weightOf(item, depth + 1)) === Infinity) break;
    return weight;
  }
  if (value instanceof Sensitive) return weightOf(value.value, depth + 1);
  if (value.kind === 'binary') return value.bytes.length + 32;
  return TOLD_BY_TEXT.includes(value.kind) || (isType(value) && isLasting(value)) ? 64 : Infinity;
}

const mix = (sketch: number, part: number): number => (Math.imul(sketch, 31) + part) & 0x3fffffff;

function sketchOfText(text: string): number {
  let sketch = text.length;
  const stride = 1 + Math.floor(text.length / SAMPLED);
  for (let at = text.length - 1; at >= 0; at -= stride) sketch = mix(sketch, text.charCodeAt(at));
  return sketch;
}

/** A number that alike values share, and others seldom do. */
function sketchOf(value: Value, start: number, depth: number): number {
  let sketch = start;
  if (typeof value === 'string') return mix(sketch, sketchOfText(value));
  if (typeof value !== 'object') return mix(sketch, Number(value) | 0);
  if (value === null || depth > MAX_DEPTH) return mix(sketch, 2);
  if (value instanceof Sensitive) return sketchOf(value.value, sketch, depth + 1);
  if (value instanceof PuppetHash) return mix(sketch, sketchOfHash(value, depth));
  if (!isArray(value))
    return value.kind === 'Resource' ? sketchOf(value.title, sketch, depth) : mix(sketch, 3);
  for (const item of value) sketch = sketchOf(item, sketch, depth + 1);
  return mix(sketch, 4);
}

/** The facts and a module's tables go to Ruby over and over. A sketch that is out of date costs only a replay. */
const hashSketches = new WeakMap<PuppetHash, number>();

function sketchOfHash(hash: PuppetHash, depth: number): number {
  if (hash.size < LARGE_HASH) return sketchOf(hash.entries(), 5, depth);
  const sketch = hashSketches.get(hash) ?? sketchOf(hash.entries(), 5, depth);
  hashSketches.set(hash, sketch);
  return sketch;
}

interface Entry<Item> {
  readonly key: Value;
  readonly item: Item;
  readonly weight: number;
}

/** Of items whose keys have one sketch, the oldest gives way. */
const MOST_ALIKE = 48;

/** A bounded table whose keys are values. One key may have several items. */
export class LikenessTable<Item> {
  private readonly entries: LRUCache<number, readonly Entry<Item>[]>;

  constructor(maxBytes: number) {
    this.entries = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: (entries) => entries.reduce((sum, { weight }) => sum + weight, 0),
    });
  }

  /** The newest item under this key that passes the test. */
  find(key: Value, accepts?: (item: Item) => boolean): Item | undefined {
    for (const entry of this.entries.get(sketchOf(key, 0, 0)) ?? [])
      if (isAlike(entry.key, key) && (!accepts || accepts(entry.item))) return entry.item;
    return undefined;
  }

  /** Says whether it could be kept, which takes a finite weight. */
  add(key: Value, item: Item, itemWeight = 0): boolean {
    const weight = weightOf(key) + itemWeight;
    if (weight === Infinity) return false;
    const sketch = sketchOf(key, 0, 0);
    const earlier = this.entries.get(sketch) ?? [];
    this.entries.set(sketch, [{ key, item, weight }, ...earlier].slice(0, MOST_ALIKE));
    return true;
  }
}

const serials = new LikenessTable<number>(32_000_000);
let lastSerial = 0;

/** Values with the same number are alike. Undefined for a value whose meaning depends on its compile. */
export function numberFor(value: Value): number | undefined {
  return serials.find(value) ?? (serials.add(value, ++lastSerial) ? lastSerial : undefined);
}
