/** WebAssembly's numbers are LEB128: seven bits a byte, low bits first. */
export class Reader {
  position = 0;

  constructor(private readonly bytes: Buffer) {}

  get done(): boolean {
    return this.position >= this.bytes.length;
  }

  byte(): number {
    return this.bytes.readUInt8(this.position++);
  }

  unsigned(): number {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + this.unsigned() * 128;
  }

  signed(): number {
    const byte = this.byte();
    if (byte >= 128) return byte - 128 + this.signed() * 128;
    return byte < 64 ? byte : byte - 128;
  }

  take(length: number): Buffer {
    return this.bytes.subarray(this.position, (this.position += length));
  }

  /** Bytes that follow their own count. */
  sized(): Buffer {
    return this.take(this.unsigned());
  }

  vector<T>(read: () => T): T[] {
    return Array.from({ length: this.unsigned() }, read);
  }

  /** The bytes that `skip` goes past. */
  over(skip: () => void): Buffer {
    const start = this.position;
    skip();
    return this.bytes.subarray(start, this.position);
  }

  rest(): Buffer {
    return this.take(this.bytes.length - this.position);
  }
}

export class Writer {
  private readonly bytes: number[] = [];

  byte(value: number): this {
    this.bytes.push(value);
    return this;
  }

  unsigned(value: number): this {
    return value < 128 ? this.byte(value) : this.byte((value & 127) | 128).unsigned(value >>> 7);
  }

  signed(value: number): this {
    const isLast = value >= -64 && value < 64;
    return isLast ? this.byte(value & 127) : this.byte((value & 127) | 128).signed(value >> 7);
  }

  raw(bytes: Iterable<number>): this {
    for (const byte of bytes) this.bytes.push(byte);
    return this;
  }

  finish(): Buffer {
    return Buffer.from(this.bytes);
  }
}

export const counted = (count: number, ...parts: Uint8Array[]): Buffer =>
  Buffer.concat([new Writer().unsigned(count).finish(), ...parts]);

export const sized = (bytes: Uint8Array): Buffer => counted(bytes.length, bytes);

export const vector = (items: readonly Uint8Array[]): Buffer => counted(items.length, Buffer.concat(items));
