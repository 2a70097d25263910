/**
 * The interpreter has no way to learn anything but what it is sent. So after the same inputs, from its very start,
 * it says the same things. These are the conversations that interpreters have had, with their common beginnings shared.
 */

/** What an interpreter says: a message, or a question about its world (see `looks.ts`). */
export type Utterance = Buffer | string;

/** What it is sent. A request may come in place of a reply, which then follows when that request is done. */
export interface Input {
  readonly bytes: Uint8Array;
  readonly isRequest: boolean;
}

/** About what a moment takes besides its bytes. */
const BYTES_PER_MOMENT = 300;

const keyOf = (input: Uint8Array): string =>
  Buffer.from(input.buffer, input.byteOffset, input.length).toString('latin1');

/** The state of any interpreter that has had these inputs: requests, and replies to what it said. */
export class Moment {
  /** Nearly every moment has just one successor. */
  private first: Moment | undefined;
  private others: Map<string, Moment> | undefined;
  /** The seconds' worth of work that has been spent on bringing interpreters here again, if one has been. */
  repeatedWork: number | undefined;
  /** A replay has been lost inside the answer to what it says here, so later ones stop short of it. */
  hasStranded = false;

  private constructor(
    /** Counts the size of all that follows from one start. */
    private readonly total: { bytes: number },
    readonly previous: Moment | undefined,
    private readonly key: string,
    private readonly isRequest: boolean,
    /** What it then says. Undefined if it has finished the request. */
    readonly said: Utterance | undefined,
    /** The work since the moment before. */
    readonly seconds: number,
  ) {}

  static start(): Moment {
    return new Moment({ bytes: 0 }, undefined, '', false, undefined, 0);
  }

  get input(): Input {
    return { bytes: Buffer.from(this.key, 'latin1'), isRequest: this.isRequest };
  }

  get bytesFromStart(): number {
    return this.total.bytes;
  }

  after(input: Uint8Array): Moment | undefined {
    return this.successorAt(keyOf(input));
  }

  /** This one and those before it, short of `earlier`. */
  pathBackTo(earlier: Moment): Moment[] {
    const path: Moment[] = this === earlier ? [] : [this];
    for (let last; (last = path.at(-1)?.previous) && last !== earlier;) path.push(last);
    return path;
  }

  add({ bytes, isRequest }: Input, said: Utterance | undefined, seconds: number): Moment {
    const key = keyOf(bytes);
    let moment = this.successorAt(key);
    if (!moment) {
      moment = new Moment(
        this.total,
        this,
        key,
        isRequest,
        typeof said === 'object' ? Buffer.from(said) : said,
        seconds,
      );
      if (this.first) (this.others ??= new Map()).set(key, moment);
      else this.first = moment;
      this.total.bytes += BYTES_PER_MOMENT + key.length + (said?.length ?? 0);
    }
    return moment;
  }

  private successorAt(key: string): Moment | undefined {
    return this.first?.key === key ? this.first : this.others?.get(key);
  }
}
