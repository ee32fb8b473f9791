/** @import { Card } from "./card.js" */
import { STANDARD_ORDER } from "./card.js";

/**
 * The source of a shuffle's choices.
 * @typedef {object} Draws
 * @property {(bound: number) => number} below gives an integer from 0 to `bound - 1`
 */

/** More cards were asked for than are left. None were dealt. */
export class OutOfCardsError extends RangeError {
  name = "OutOfCardsError";
}

/** Any cards, top first, with a mark for the next one to deal. */
export class Deck {
  #cards;
  #dealt = 0;

  /** @param {Iterable<Card>} [cards] by default, the 52 in the standard order */
  constructor(cards = STANDARD_ORDER) {
    this.#cards = [...cards];
  }

  /**
   * A copy of every card, dealt or not.
   * @returns {Card[]}
   */
  get cards() {
    return [...this.#cards];
  }

  /**
   * How many cards are not yet dealt.
   * @returns {number}
   */
  get remaining() {
    return this.#cards.length - this.#dealt;
  }

  /**
   * Whether the card is among those not yet dealt.
   * @param {Card} card
   * @returns {boolean}
   */
  includes(card) {
    return this.#cards.includes(card, this.#dealt);
  }

  /**
   * Whether the deck, dealt cards included, has each of the 52 cards once.
   * @returns {boolean}
   */
  isFull() {
    return (
      this.#cards.length === STANDARD_ORDER.length &&
      STANDARD_ORDER.every((card) => this.#cards.includes(card))
    );
  }

  /**
   * Takes back the dealt cards and permutes them all, by Fisher–Yates.
   * @param {Draws} draws
   */
  shuffle(draws) {
    const cards = this.#cards;
    for (let last = cards.length - 1; last > 0; last--) {
      const chosen = draws.below(last + 1);
      [cards[last], cards[chosen]] = [cards[chosen], cards[last]];
    }
    this.#dealt = 0;
  }

  /**
   * Deals the next cards.
   * @param {number} count
   * @returns {Card[]}
   * @throws {OutOfCardsError}
   */
  deal(count) {
    requireInteger("count", count, 0);
    if (count > this.remaining) {
      throw new OutOfCardsError(`cannot deal ${count} cards: ${this.remaining} are left`);
    }
    this.#dealt += count;
    return this.#cards.slice(this.#dealt - count, this.#dealt);
  }

  /**
   * Deals `count` cards to each player, one at a time round the table.
   * @param {number} players
   * @param {number} count
   * @returns {Card[][]}
   * @throws {OutOfCardsError}
   */
  dealHands(players, count) {
    requireInteger("players", players, 1);
    requireInteger("count", count, 0);
    const dealt = this.deal(players * count);
    return Array.from({ length: players }, (_, seat) =>
      dealt.filter((_, place) => place % players === seat),
    );
  }
}

/**
 * @param {string} name
 * @param {number} value
 * @param {number} least
 */
function requireInteger(name, value, least) {
  if (!Number.isInteger(value) || value < least) {
    throw new RangeError(`${name} must be an integer from ${least} up, not ${value}`);
  }
}
