/** @import { Card } from "./card.js" */
/** @import { Draws } from "./deck.js" */
import { STANDARD_ORDER } from "./card.js";
import { Deck } from "./deck.js";

/**
 * Shuffles the first `size` cards of the standard order many times, each from that order.
 * @param {number} size small, since there are `size`! orders
 * @param {number} times
 * @param {Draws} draws
 * @returns {number[]} how often each order came up, in lexicographic order
 */
export function tally(size, times, draws) {
  const start = STANDARD_ORDER.slice(0, size);
  const counts = new Array(factorial(size)).fill(0);
  for (let round = 0; round < times; round++) {
    const hand = new Deck(start);
    hand.shuffle(draws);
    counts[lexicographicIndex(hand.cards)]++;
  }
  return counts;
}

/**
 * @param {number} n
 * @returns {number}
 */
function factorial(n) {
  return n < 2 ? 1 : n * factorial(n - 1);
}

/**
 * The place of this order among all orders of the same cards: its Lehmer code, as one number.
 * @param {readonly Card[]} cards
 * @returns {number}
 */
function lexicographicIndex(cards) {
  let index = 0;
  for (let place = 0; place < cards.length; place++) {
    index *= cards.length - place;
    for (let later = place + 1; later < cards.length; later++) {
      if (cards[later].code < cards[place].code) index++;
    }
  }
  return index;
}
