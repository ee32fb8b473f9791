const { readFileSync } = require("node:fs");

function microsoftRand(state) {
  const word = () => {
    state = (Math.imul(state, 214013) + 2531011) | 0;
    return (state >>> 16) & 0x7fff;
  };
  const below = (n) => word() % n;
  const shuffled = (pile) => {
    if (pile.length < 2) return pile;
    const dealt = [];
    for (let left = pile.length; left > 0; left--) {
      const j = below(left);
      dealt.push(pile[j]);
      pile[j] = pile[left - 1];
    }
    return dealt;
  };
  return { word, fraction: () => word() / 2 ** 15, below, shuffled };
}

function mulberry32(state) {
  const word = () => {
    state = (state + 0x6d2b79f5) | 0;
    let z = Math.imul(state ^ (state >>> 15), state | 1);
    z ^= z + Math.imul(z ^ (z >>> 7), z | 61);
    return (z ^ (z >>> 14)) >>> 0;
  };
  const fraction = () => word() / 2 ** 32;
  const below = (n) => Math.floor(fraction() * n);
  const shuffled = (cards) => {
    for (let i = cards.length - 1; i > 0; i--) {
      const j = below(i + 1);
      [cards[i], cards[j]] = [cards[j], cards[i]];
    }
    return cards;
  };
  return { word, fraction, below, shuffled };
}

const times = (length, next) => Array.from({ length }, (_, i) => next(i));

console.log(`written from the spec, on Node ${process.version}`);
for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const [name, layer, number, seed] = line.split(" ");
  const n = Number(number);
  const rng = (name === "freecell" ? microsoftRand : mulberry32)(Number(seed));
  const answers = {
    words: () => times(n, rng.word),
    draws: () => times(8, () => rng.below(n)),
    scaled: () => times(8, () => Math.floor(rng.fraction() * n)),
    decks: () => {
      const once = rng.shuffled(times(n, (i) => i));
      return [...once, ...rng.shuffled([...once])];
    },
  };
  console.log(answers[layer]().join(" "));
}
