/**
 * The interpreter has no way to learn anything but what it is sent. So after the same inputs, from its very start,
 * it says the same things. These are the conversations that interpreters have had, with their common beginnings shared.
 */

/** What an interpreter says: a message, or a path of which it asks what is there. */
export type Utterance = Buffer | string;

/** About what a moment takes besides its bytes. */
const BYTES_PER_MOMENT = 300;

const keyOf = (input: Uint8Array): string =>
  Buffer.from(input.buffer, input.byteOffset, input.length).toString('latin1');

/** The state of any interpreter that has had these inputs: requests, and replies to what it said. */
export class Moment {
  private readonly next = new Map<string, Moment>();
  /** The seconds' worth of work that has been spent on bringing interpreters here again. */
  repeatedWork = 0;

  private constructor(
    /** Counts the size of all that follows from one start. */
    private readonly total: { bytes: number },
    readonly previous: Moment | undefined,
    private readonly key: string,
    /** What it then says. Undefined if it has finished the request. */
    readonly said: Utterance | undefined,
    /** The work since the moment before. */
    readonly seconds: number,
  ) {}

  static start(): Moment {
    return new Moment({ bytes: 0 }, undefined, '', undefined, 0);
  }

  get input(): Uint8Array {
    return Buffer.from(this.key, 'latin1');
  }

  get bytesFromStart(): number {
    return this.total.bytes;
  }

  after(input: Uint8Array): Moment | undefined {
    return this.next.get(keyOf(input));
  }

  add(input: Uint8Array, said: Utterance | undefined, seconds: number): Moment {
    const key = keyOf(input);
    let moment = this.next.get(key);
    if (!moment) {
      moment = new Moment(
        this.total,
        this,
        key,
        typeof said === 'object' ? Buffer.from(said) : said,
        seconds,
      );
      this.next.set(key, moment);
      this.total.bytes += BYTES_PER_MOMENT + key.length + (said?.length ?? 0);
    }
    return moment;
  }
}
