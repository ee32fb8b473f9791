package demo;

import cards.Cards;
import cards.ClassicChooser;
import cards.Deck;
import java.security.SecureRandom;
import java.util.Random;

/** Shuffles and prints the top four cards; or, given card numbers, prints their names. */
public final class Demo {
    private static final int CARDS_SHOWN = 4;
    private static final long MAX_SEED = 0xFFFF_FFFFL;
    private static final int EXIT_USAGE = 2;

    private Demo() {}

    public static void main(String[] args) {
        try {
            for (int card : chooseCards(args)) {
                System.out.println(Cards.num2Card(card));
            }
        } catch (IllegalArgumentException e) {
            System.err.println("demo: " + e.getMessage());
            System.err.println("usage: demo [--seed N | CARD_NUMBER...]");
            System.exit(EXIT_USAGE);
        }
    }

    private static int[] chooseCards(String[] args) {
        if (args.length == 0) {
            return topCards(new SecureRandom());
        }
        if (args[0].equals("--seed")) {
            if (args.length != 2) {
                throw new IllegalArgumentException("--seed takes one number, and nothing after it");
            }
            return topCards(new Random(parse(args[1], "a seed", MAX_SEED)));
        }
        int[] cards = new int[args.length];
        for (int i = 0; i < args.length; i++) {
            cards[i] = (int) parse(args[i], "a card number", Cards.COUNT - 1);
        }
        return cards;
    }

    private static int[] topCards(Random random) {
        Deck deck = new Deck(Cards.inOrder(Cards.COUNT));
        deck.shuffleClassic(new ClassicChooser(random));
        return deck.deal(1, CARDS_SHOWN)[0];
    }

    private static long parse(String word, String what, long max) {
        if (!word.matches("[0-9]{1,18}") || Long.parseLong(word) > max) {
            throw new IllegalArgumentException(
                    "'" + word + "' is not " + what + " from 0 to " + max);
        }
        return Long.parseLong(word);
    }
}
