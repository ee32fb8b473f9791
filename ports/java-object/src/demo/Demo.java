package demo;

import cards.Card;
import cards.ClassicChooser;
import cards.DeckOfCards;
import java.util.OptionalLong;
import java.util.Random;

/** Prints a fresh deck, shuffles it, prints it again and deals a poker hand. */
public final class Demo {
    private static final int HAND_SIZE = 5;
    private static final long MAX_SEED = 0xFFFF_FFFFL;
    private static final int EXIT_USAGE = 2;

    private Demo() {}

    public static void main(String[] args) {
        try {
            play(parseSeed(args));
        } catch (IllegalArgumentException e) {
            System.err.println("demo: " + e.getMessage());
            System.err.println("usage: demo [--seed N]");
            System.exit(EXIT_USAGE);
        }
    }

    private static void play(OptionalLong seed) {
        DeckOfCards deck = new DeckOfCards();
        System.out.println("Fresh deck:");
        System.out.println(deck);

        if (seed.isPresent()) {
            Random random = new Random(seed.getAsLong());
            deck.shuffle(DeckOfCards.DEFAULT_EXCHANGES, new ClassicChooser(random));
        } else {
            deck.shuffle(DeckOfCards.DEFAULT_EXCHANGES);
        }
        System.out.println("Shuffled deck:");
        System.out.println(deck);

        System.out.println("Poker hand:");
        System.out.println(Card.names(deck.dealHands(1, HAND_SIZE)[0]));
    }

    private static OptionalLong parseSeed(String[] args) {
        if (args.length == 0) {
            return OptionalLong.empty();
        }
        if (!args[0].equals("--seed")) {
            throw new IllegalArgumentException("'" + args[0] + "' is not an option");
        }
        if (args.length != 2) {
            throw new IllegalArgumentException("--seed takes one number, and nothing after it");
        }
        String word = args[1];
        if (!word.matches("[0-9]{1,18}") || Long.parseLong(word) > MAX_SEED) {
            throw new IllegalArgumentException(
                    "'" + word + "' is not a seed from 0 to " + MAX_SEED);
        }
        return OptionalLong.of(Long.parseLong(word));
    }
}
