import { isUtf8 } from 'node:buffer';
import { stringOfBytes } from '../../../source';
import { Binary, isArray, PuppetHash, type Value } from '../../../values';
import { SandboxFault } from '../errors';
import { RUBY_LIMITS } from '../limits';
import { Code, MARSHAL_VERSION, TAGGED_CLASS } from './marshal-format';

/** Turns a tag and its fields into the value that they stand for. */
export type Reviver = (tagged: readonly Value[]) => Value;

export const malformed = (what: string): SandboxFault =>
  new SandboxFault('protocol', `Ruby sent a message that Catwalk does not understand (${what}).`);

/** Reads an array in Ruby's Marshal format. The bytes come from the sandbox, so nothing in them is trusted. */
export function readMarshal(
  bytes: Buffer,
  revive: Reviver,
  onBinaryText?: (text: string) => void,
  depth = 0,
): readonly Value[] {
  const message = new MarshalReader(bytes, revive, onBinaryText).document(depth);
  if (!isArray(message)) throw malformed('not an array');
  return message;
}

const SPECIAL_FLOATS = new Map([
  ['inf', Infinity],
  ['-inf', -Infinity],
]);

class MarshalReader {
  private position = 0;
  private readonly symbols: string[] = [];
  /** An entry stays undefined until its object is complete, so a value cannot contain itself. */
  private readonly objects: (Value | undefined)[] = [];
  /** How many bytes each object would take with its links written out, and how many all links so far stand for. */
  private readonly sizes: number[] = [];
  private linkedBytes = 0;

  constructor(
    private readonly bytes: Buffer,
    private readonly revive: Reviver,
    private readonly onBinaryText: ((text: string) => void) | undefined,
  ) {}

  document(depth: number): Value {
    if (MARSHAL_VERSION.some((part) => this.byte() !== part)) throw malformed('unknown format');
    return this.value(depth);
  }

  private value(depth: number, hasEncoding = false): Value {
    if (depth > RUBY_LIMITS.valueDepth) throw malformed('nested too deeply');
    const code = this.byte();
    switch (code) {
      case Code.nil:
        return null;
      case Code.true:
      case Code.false:
        return code === Code.true;
      case Code.fixnum:
        return BigInt(this.long());
      case Code.symbol:
      case Code.symbolLink:
        return this.symbol(code);
      case Code.objectLink:
        return this.link();
      case Code.withVariables:
        return this.withVariables(depth);
      default: {
        const slot = this.objects.push(undefined) - 1;
        const start = this.position + this.linkedBytes;
        const value = this.object(code, depth + 1);
        if (typeof value === 'string' && code === Code.string && !hasEncoding) this.onBinaryText?.(value);
        this.sizes[slot] = this.position + this.linkedBytes - start;
        return (this.objects[slot] = value);
      }
    }
  }

  private object(code: number, depth: number): Value {
    switch (code) {
      case Code.string:
        return this.string();
      case Code.array:
        return this.array(depth);
      case Code.hash:
        return this.hash(depth);
      case Code.float:
        return this.float();
      case Code.bignum:
        return this.bignum();
      case Code.userDefined:
        if (this.symbol(this.byte()) !== TAGGED_CLASS) throw malformed('an object of an unknown class');
        return this.revive(readMarshal(this.take(this.count()), this.revive, this.onBinaryText, depth));
      default:
        throw malformed(`type ${code}`);
    }
  }

  /** The variables only name a string's encoding. One that has an encoding is no Binary, even if it is invalid. */
  private withVariables(depth: number): Value {
    const slot = this.objects.length;
    let value = this.value(depth + 1, true);
    if (value instanceof Binary) value = this.objects[slot] = stringOfBytes(value.bytes);
    for (let left = this.count() * 2; left > 0; left--) this.value(depth + 1, true);
    return value;
  }

  private string(): Value {
    const bytes = this.take(this.count());
    const text = bytes.toString();
    return text.includes('\ufffd') && !isUtf8(bytes) ? new Binary(Uint8Array.from(bytes)) : text;
  }

  private array(depth: number): Value {
    const items: Value[] = [];
    for (let left = this.count(); left > 0; left--) items.push(this.value(depth));
    return items;
  }

  private hash(depth: number): Value {
    const hash = new PuppetHash();
    for (let left = this.count(); left > 0; left--) hash.set(this.value(depth), this.value(depth));
    return hash;
  }

  private float(): number {
    const text = this.take(this.count()).toString();
    return SPECIAL_FLOATS.get(text) ?? Number(text);
  }

  private bignum(): bigint {
    const negative = this.byte() === Code.minus;
    const digits = Buffer.from(this.take(this.count() * 2)).reverse();
    const magnitude = BigInt(`0x0${digits.toString('hex')}`);
    return negative ? -magnitude : magnitude;
  }

  private symbol(code: number): string {
    if (code === Code.symbol) this.symbols.push(this.take(this.count()).toString());
    else if (code !== Code.symbolLink) throw malformed('a name was expected');
    const symbol = code === Code.symbol ? this.symbols.at(-1) : this.symbols[this.count()];
    if (symbol === undefined) throw malformed('a link to nothing');
    return symbol;
  }

  /** Links would let a short message stand for a vast value, so they count at their full size. */
  private link(): Value {
    const number = this.count();
    const value = this.objects[number];
    if (value === undefined) throw malformed('a bad link');
    this.linkedBytes += this.sizes[number] ?? 0;
    if (this.linkedBytes > RUBY_LIMITS.messageBytes)
      throw new SandboxFault('limit', 'A value from Ruby is too large.');
    return value;
  }

  private count(): number {
    const count = this.long();
    if (count < 0) throw malformed('a negative size');
    return count;
  }

  private long(): number {
    const first = (this.byte() << 24) >> 24;
    if (first === 0) return 0;
    if (Math.abs(first) > 4) return first - Math.sign(first) * 5;
    const size = Math.abs(first);
    const magnitude = this.take(size).readUIntLE(0, size);
    return first > 0 ? magnitude : magnitude - 256 ** size;
  }

  private byte(): number {
    const byte = this.bytes[this.position++];
    if (byte === undefined) throw malformed('cut short');
    return byte;
  }

  private take(count: number): Buffer {
    if (this.position + count > this.bytes.length) throw malformed('cut short');
    return this.bytes.subarray(this.position, (this.position += count));
  }
}
