const STATE_SIZE = 624;
const SHIFT = 397;

/** MT19937, seeded from a big number in the way of Ruby's `Random.new`. */
class MersenneTwister {
  private readonly state = new Uint32Array(STATE_SIZE);
  private index = 0;

  constructor(seed: bigint) {
    const key: number[] = [];
    for (let rest = seed; rest > 0n || key.length === 0; rest >>= 32n)
      key.push(Number(BigInt.asUintN(32, rest)));
    const { state } = this;
    const mixed = (index: number, factor: number): number =>
      Math.imul(this.at(index - 1) ^ (this.at(index - 1) >>> 30), factor);
    state[0] = 19650218;
    for (let index = 1; index < STATE_SIZE; index++) state[index] = mixed(index, 1812433253) + index;
    let index = 1;
    const stir = (factor: number, addend: number): void => {
      state[index] = (this.at(index) ^ mixed(index, factor)) + addend;
      if (++index === STATE_SIZE) [state[0], index] = [this.at(STATE_SIZE - 1), 1];
    };
    for (let round = 0; round < STATE_SIZE; round++)
      stir(1664525, (key[round % key.length] ?? 0) + (round % key.length));
    for (let round = 1; round < STATE_SIZE; round++) stir(1566083941, -index);
    state[0] = 0x80000000;
  }

  private at(index: number): number {
    return this.state[index % STATE_SIZE] ?? 0;
  }

  /** 32 random bits. */
  next(): number {
    const joined = (this.at(this.index) & 0x80000000) | (this.at(this.index + 1) & 0x7fffffff);
    let word = this.at(this.index + SHIFT) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    this.state[this.index++ % STATE_SIZE] = word;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }
}

/** Ruby's `Random.new(seed).rand(bound)`: draws just enough bits, high word first, until they are below the bound. */
export function seededRandom(seed: bigint, bound: bigint): bigint {
  if (bound === 1n) return 0n;
  const twister = new MersenneTwister(seed);
  const bits = (bound - 1n).toString(2).length;
  for (;;) {
    let drawn = 0n;
    for (let word = Math.ceil(bits / 32) - 1; word >= 0 && drawn < bound; word--) {
      drawn = BigInt.asUintN(bits, drawn | (BigInt(twister.next()) << BigInt(32 * word)));
    }
    if (drawn < bound) return drawn;
  }
}
