// Shuffles, and deals five cards to each of four players.

import console from "node:console";
import { randomBytes } from "node:crypto";
import process from "node:process";
import { parseArgs } from "node:util";

import { formatCards } from "./lib/card.js";
import { Deck } from "./lib/deck.js";
import { MAX_SEED, Xoshiro256 } from "./lib/xoshiro.js";

const USAGE = "usage: node demo.js [--seed N]";
const PLAYERS = 4;
const CARDS_EACH = 5;

function chooseSeed() {
  const { seed } = parseArgs({ options: { seed: { type: "string" } } }).values;
  if (seed === undefined) return randomBytes(8).readBigUInt64LE();
  if (!/^\d+$/.test(seed) || BigInt(seed) > MAX_SEED) {
    throw new RangeError(`--seed needs a number from 0 to ${MAX_SEED}, not '${seed}'`);
  }
  return BigInt(seed);
}

let seed;
try {
  seed = chooseSeed();
} catch (error) {
  console.error(`demo.js: ${error.message}\n${USAGE}`);
  process.exit(2);
}

const deck = new Deck();
deck.shuffle(new Xoshiro256(seed));
for (const [seat, hand] of deck.dealHands(PLAYERS, CARDS_EACH).entries()) {
  console.log(`Player ${seat + 1}: ${formatCards(hand)}`);
}
