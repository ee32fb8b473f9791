// Turning requests into calls of the library.

import { formatCards, STANDARD_ORDER } from "../lib/card.js";
import { Deck, OutOfCardsError } from "../lib/deck.js";
import { tally } from "../lib/tally.js";
import { Xoshiro256 } from "../lib/xoshiro.js";
import * as read from "./read.js";
import { Refusal } from "./refusal.js";

const readSize = read.optional(read.between(0, STANDARD_ORDER.length));
const readPlayers = read.between(1, 52);
const readTalliedSize = read.between(2, 7);

export class Session {
  #deck = new Deck([]);
  #generator;

  /** Yields the text of the whole answer, in pieces, since a line can outgrow a string. */
  *answer(request) {
    const [verb, ...words] = request.split(" ");
    try {
      yield* this.#serve(verb, words);
      yield "= ok\n";
    } catch (error) {
      if (error instanceof Refusal) yield `= error ${error.code}\n`;
      else if (error instanceof OutOfCardsError) yield "= error out-of-cards\n";
      else throw error;
    }
  }

  *#serve(verb, words) {
    switch (verb) {
      case "hello":
        read.none(words);
        yield "protocol 1\n";
        break;
      case "new": {
        const [order, size] = read.all(words, read.order, readSize);
        this.#deck = new Deck(order.slice(0, size));
        break;
      }
      case "load":
        this.#deck = new Deck(words.map(read.card));
        break;
      case "seed":
        this.#generator = new Xoshiro256(read.one(read.afterShuffleName(words), read.seed));
        break;
      case "shuffle":
        read.none(read.afterShuffleName(words));
        this.#deck.shuffle(this.#seededGenerator());
        break;
      case "deal":
        yield cardLine(this.#deck.deal(read.one(words, read.count)));
        break;
      case "hands":
        yield* this.#deck.dealHands(...read.all(words, readPlayers, read.count)).map(cardLine);
        break;
      case "count":
        read.none(words);
        yield `${this.#deck.remaining}\n`;
        break;
      case "show":
        read.none(words);
        yield cardLine(this.#deck.cards);
        break;
      case "name":
        yield `${read.one(words, read.card)}\n`;
        break;
      case "contains":
        yield this.#deck.includes(read.one(words, read.card)) ? "yes\n" : "no\n";
        break;
      case "check":
        read.none(words);
        if (!this.#deck.isFull()) throw new Refusal("not-full-deck");
        break;
      case "state":
        read.none(words);
        yield numberLine(this.#seededGenerator().state);
        break;
      case "outputs": {
        const count = read.one(words, read.count);
        const generator = this.#seededGenerator();
        yield* longLine(count, () => generator.nextOutput());
        break;
      }
      case "draws": {
        const [bound, count] = read.all(words, read.bound, read.count);
        const generator = this.#seededGenerator();
        yield* longLine(count, () => generator.below(bound));
        break;
      }
      case "script":
        yield* this.#shuffleByScript(read.afterShuffleName(words).map(read.count));
        break;
      case "tally": {
        const [size, count] = read.all(read.afterShuffleName(words), readTalliedSize, read.count);
        yield numberLine(tally(size, count, this.#seededGenerator()));
        break;
      }
      default:
        throw new Refusal("unsupported");
    }
  }

  #seededGenerator() {
    if (!this.#generator) throw new Refusal("not-seeded");
    return this.#generator;
  }

  *#shuffleByScript(draws) {
    const bounds = [];
    const below = (bound) => {
      const draw = draws[bounds.length];
      bounds.push(bound);
      if (draw === undefined) throw new Refusal("draws-missing");
      if (draw >= bound) throw new Refusal("draw-out-of-range");
      return draw;
    };

    // A refused script prints its bounds too, and leaves the deck as it was.
    const trial = new Deck(this.#deck.cards);
    try {
      trial.shuffle({ below });
    } finally {
      yield numberLine(bounds);
    }
    if (draws.length > bounds.length) throw new Refusal("draws-left-over");
    this.#deck = trial;
  }
}

function cardLine(cards) {
  return `${formatCards(cards)}\n`;
}

function numberLine(numbers) {
  return `${numbers.join(" ")}\n`;
}

function* longLine(count, nextNumber) {
  for (let place = 0; place < count; place++) {
    yield `${place > 0 ? " " : ""}${nextNumber()}`;
  }
  yield "\n";
}
