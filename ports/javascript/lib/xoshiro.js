export const MAX_SEED = 2n ** 64n - 1n;
const MAX_BOUND = 2 ** 32;

/**
 * The standard generator: xoshiro256** (Blackman and Vigna), seeded by SplitMix64.
 * It is predictable, so not for play with money.
 */
export class Xoshiro256 {
  // A typed array wraps what is stored in it to 64 bits.
  #state = new BigUint64Array(4);

  /** @param {bigint} seed from 0 to {@link MAX_SEED} */
  constructor(seed) {
    if (seed < 0n || seed > MAX_SEED) {
      throw new RangeError(`seed must be from 0 to ${MAX_SEED}, not ${seed}`);
    }
    let x = seed;
    for (let word = 0; word < this.#state.length; word++) {
      x = BigInt.asUintN(64, x + 0x9e3779b97f4a7c15n);
      let z = BigInt.asUintN(64, (x ^ (x >> 30n)) * 0xbf58476d1ce4e5b9n);
      z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
      this.#state[word] = z ^ (z >> 31n);
    }
  }

  /**
   * A copy of the four words of state.
   * @returns {bigint[]}
   */
  get state() {
    return [...this.#state];
  }

  /**
   * Steps the generator.
   * @returns {bigint} 64 bits
   */
  nextOutput() {
    const s = this.#state;
    const scaled = BigInt.asUintN(64, s[1] * 5n);
    const output = BigInt.asUintN(64, ((scaled << 7n) | (scaled >> 57n)) * 9n);
    const shifted = BigInt.asUintN(64, s[1] << 17n);
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = (s[3] << 45n) | (s[3] >> 19n);
    return output;
  }

  /**
   * Takes the top bits of an output, and draws again while they are too large.
   * @param {number} bound from 2 to 2^32
   * @returns {number} an integer from 0 to `bound - 1`
   */
  below(bound) {
    if (!Number.isInteger(bound) || bound < 2 || bound > MAX_BOUND) {
      throw new RangeError(`bound must be an integer from 2 to ${MAX_BOUND}, not ${bound}`);
    }
    const spareBits = Math.clz32(bound - 1);
    let draw;
    do {
      draw = Number(this.nextOutput() >> 32n) >>> spareBits;
    } while (draw >= bound);
    return draw;
  }
}
