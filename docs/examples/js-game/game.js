// The new game, which must deal as the old one did.
const { PythonRandom } = require("./python-random.js");

const RANKS = [..."23456789TJQKA"];

function shuffledDeck(seed) {
  const deck = [..."cdhs"].flatMap((suit) => RANKS.map((rank) => rank + suit));
  new PythonRandom(seed).shuffle(deck);
  return deck;
}

console.log(shuffledDeck(BigInt(process.argv[2])).join(" "));
