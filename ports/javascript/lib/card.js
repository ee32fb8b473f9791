/** @typedef {"spades" | "hearts" | "diamonds" | "clubs"} Suit */

/** @type {readonly Suit[]} */
const SUITS = ["spades", "hearts", "diamonds", "clubs"];
const JACK = 11;
const KING = 13;

// Unicode gives each suit a row of 16, in the order of SUITS, with the ace in column 1.
const FIRST_ROW = 0x1f0a0;
const ROW_LENGTH = 16;

/** A playing card. Take cards from {@link STANDARD_ORDER}, so that `===` compares them. */
export class Card {
  #symbol;

  /**
   * @param {Suit} suit
   * @param {number} rank from 1, the ace, to 13, the king
   */
  constructor(suit, rank) {
    const row = SUITS.indexOf(suit);
    if (row < 0 || !Number.isInteger(rank) || rank < 1 || rank > KING) {
      throw new RangeError(`there is no ${rank} of ${suit}`);
    }
    // Unicode has a knight between the jack and the queen.
    const column = rank > JACK ? rank + 1 : rank;
    this.#symbol = String.fromCodePoint(FIRST_ROW + row * ROW_LENGTH + column);

    /** @readonly */
    this.suit = suit;
    /** @readonly */
    this.rank = rank;
    /**
     * The card's place in the standard order.
     * @readonly
     */
    this.code = row * KING + rank - 1;
    Object.freeze(this);
  }

  toString() {
    return this.#symbol;
  }
}

/** The 52 cards, suit by suit, each from ace to king. A card's index is its code. */
export const STANDARD_ORDER = Object.freeze(
  SUITS.flatMap((suit) => Array.from({ length: KING }, (_, index) => new Card(suit, index + 1))),
);

/**
 * Spells cards with a space between them.
 * @param {readonly Card[]} cards
 * @returns {string}
 */
export function formatCards(cards) {
  return cards.map((card) => card.toString()).join(" ");
}
