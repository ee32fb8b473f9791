// Reading the words of a request.

import { STANDARD_ORDER } from "../lib/card.js";
import { MAX_SEED } from "../lib/xoshiro.js";
import { Refusal } from "./refusal.js";

const MAX_COUNT = 999_999_999;
const DIGITS = /^\d+$/;

function requireWellFormed(condition) {
  if (!condition) throw new Refusal("bad-request");
}

// Each reader takes a word, or undefined if it is missing, and gives its value or refuses it.

export const between = (least, most) => (word) => {
  const value = Number(word);
  requireWellFormed(DIGITS.test(word) && value >= least && value <= most);
  return value;
};

export const optional = (reader) => (word) => (word === undefined ? undefined : reader(word));
export const count = between(0, MAX_COUNT);
export const bound = between(2, MAX_COUNT);

const code = between(0, STANDARD_ORDER.length - 1);
export const card = (word) => STANDARD_ORDER[code(word)];

export function seed(word) {
  requireWellFormed(DIGITS.test(word) && BigInt(word) <= MAX_SEED);
  return BigInt(word);
}

export function order(word) {
  // This port's fresh order is the standard one.
  requireWellFormed(word === "standard" || word === "fresh");
  return STANDARD_ORDER;
}

/** Gives the words after the name of a shuffle that this port has. */
export function afterShuffleName([name, ...rest]) {
  requireWellFormed(name !== undefined);
  if (name !== "standard") throw new Refusal("unsupported");
  return rest;
}

/** Gives each word's value by its reader, and refuses any word beyond them. */
export function all(words, ...readers) {
  requireWellFormed(words.length <= readers.length);
  return readers.map((reader, place) => reader(words[place]));
}

export function one(words, reader) {
  return all(words, reader)[0];
}

export function none(words) {
  requireWellFormed(words.length === 0);
}
