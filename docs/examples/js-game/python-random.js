// Python's random.Random(seed).shuffle, written from deckcheck's spec/stock.md.

function fromWord(word) {
  // A Uint32Array keeps each word modulo 2 ** 32.
  const s = new Uint32Array(624);
  s[0] = word;
  for (let i = 1; i < 624; i++) s[i] = Math.imul(1812433253, s[i - 1] ^ (s[i - 1] >>> 30)) + i;
  return s;
}

function fromKey(key) {
  const s = fromWord(19650218);
  let last = s[0];
  let i = 1;
  const mix = (factor, addend) => {
    s[i] = (s[i] ^ Math.imul(last ^ (last >>> 30), factor)) + addend;
    last = s[i];
    i = (i % 623) + 1;
  };
  for (let step = 0; step < Math.max(624, key.length); step++) {
    const j = step % key.length;
    mix(1664525, key[j] + j);
  }
  for (let step = 0; step < 623; step++) mix(1566083941, -i);
  s[0] = 0x80000000;
  return s;
}

function keyOf(seed) {
  const key = [];
  let rest = seed < 0n ? -seed : seed;
  do {
    key.push(Number(rest & 0xffffffffn));
    rest >>= 32n;
  } while (rest > 0n);
  return key;
}

class PythonRandom {
  // The seed is a BigInt.
  constructor(seed) {
    this.state = fromKey(keyOf(seed));
    this.place = 0;
  }

  word() {
    const [s, p] = [this.state, this.place];
    this.place = (p + 1) % 624;
    const y = (s[p] & 0x80000000) | (s[this.place] & 0x7fffffff);
    s[p] = s[(p + 397) % 624] ^ (y >>> 1) ^ (y & 1 ? 0x9908b0df : 0);
    let x = s[p];
    x ^= x >>> 11;
    x ^= (x << 7) & 0x9d2c5680;
    x ^= (x << 15) & 0xefc60000;
    return (x ^ (x >>> 18)) >>> 0;
  }

  below(n) {
    const unusedBits = Math.clz32(n);
    for (;;) {
      const draw = this.word() >>> unusedBits;
      if (draw < n) return draw;
    }
  }

  shuffle(items) {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      [items[i], items[j]] = [items[j], items[i]];
    }
  }
}

module.exports = { PythonRandom };
