package cards;

import java.util.function.Consumer;

/** Counts how often a shuffle gives each order of a small hand. */
public final class Tally {
    private Tally() {}

    /**
     * Shuffles the first {@code size} cards so many times, each time from their fresh order.
     *
     * @return a count for each order, in lexicographic order of the card numbers
     */
    public static long[] countOrders(int size, int times, Consumer<Deck> shuffle) {
        int[] start = Cards.inOrder(size);
        long[] counts = new long[factorial(size)];
        for (int done = 0; done < times; done++) {
            Deck hand = new Deck(start); // shuffling the last result again would hide a bias
            shuffle.accept(hand);
            counts[lehmerCode(hand.cards())]++;
        }
        return counts;
    }

    private static int factorial(int n) {
        return n == 0 ? 1 : n * factorial(n - 1);
    }

    private static int lehmerCode(int[] order) {
        int code = 0;
        for (int i = 0; i < order.length; i++) {
            code *= order.length - i;
            for (int later = i + 1; later < order.length; later++) {
                code += order[later] < order[i] ? 1 : 0;
            }
        }
        return code;
    }
}
