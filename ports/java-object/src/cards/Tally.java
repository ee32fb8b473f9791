package cards;

import java.util.function.Consumer;

/** Counts how often a shuffle gives each order of a small hand. */
public final class Tally {
    private Tally() {}

    /**
     * Shuffles the lowest {@code size} spades so many times, each time from the standard order.
     *
     * @return a count for each order, in lexicographic order of the ranks
     */
    public static long[] countOrders(int size, int times, Consumer<DeckOfCards> shuffle) {
        long[] counts = new long[factorial(size)];
        for (int done = 0; done < times; done++) {
            // Shuffling the last result again would hide a bias.
            DeckOfCards hand = DeckOfCards.standard(size);
            shuffle.accept(hand);
            counts[lehmerCode(hand.cards())]++;
        }
        return counts;
    }

    private static int factorial(int n) {
        return n == 0 ? 1 : n * factorial(n - 1);
    }

    private static int lehmerCode(Card[] order) {
        int code = 0;
        for (int i = 0; i < order.length; i++) {
            code *= order.length - i;
            for (int later = i + 1; later < order.length; later++) {
                code += order[later].rank() < order[i].rank() ? 1 : 0;
            }
        }
        return code;
    }
}
