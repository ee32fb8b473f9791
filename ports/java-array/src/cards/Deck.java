package cards;

import java.util.Arrays;
import java.util.NoSuchElementException;

/** An array of {@link Cards card numbers}, top first, with a mark for the next one to deal. */
public final class Deck {
    private final int[] cards;
    private int next;

    /** Makes a deck of just these cards. */
    public Deck(int... cards) {
        this.cards = cards.clone();
    }

    /** Returns a copy of every card, dealt or not. */
    public int[] cards() {
        return cards.clone();
    }

    /** Returns how many cards are not yet dealt. */
    public int remaining() {
        return cards.length - next;
    }

    /** Returns whether the card is among those not yet dealt. */
    public boolean contains(int card) {
        for (int i = next; i < cards.length; i++) {
            if (cards[i] == card) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the deck, dealt cards included, has each of the 52 cards once. */
    public boolean isFull() {
        int[] sorted = cards();
        Arrays.sort(sorted);
        return Arrays.equals(sorted, Cards.inOrder(Cards.COUNT));
    }

    /**
     * Deals {@code count} cards to each player, one at a time round the table.
     *
     * @throws NoSuchElementException if the cards would run out; then none are dealt
     */
    public int[][] deal(int players, int count) {
        if ((long) players * count > remaining()) {
            throw new NoSuchElementException("too few cards are left");
        }
        int[][] hands = new int[players][count];
        for (int round = 0; round < count; round++) {
            for (int[] hand : hands) {
                hand[round] = cards[next++];
            }
        }
        return hands;
    }

    /**
     * Takes back the dealt cards and swaps each card with any card. This is biased, and kept so on
     * purpose: its n^n sequences of choices cannot fall evenly on n! orders.
     */
    public void shuffleClassic(Chooser chooser) {
        next = 0;
        if (cards.length < 2) {
            return;
        }
        for (int i = 0; i < cards.length; i++) {
            swap(i, chooser.below(cards.length));
        }
    }

    /** Takes back the dealt cards and shuffles by Fisher-Yates. */
    public void shuffleStandard(Chooser chooser) {
        next = 0;
        for (int i = cards.length - 1; i > 0; i--) {
            swap(i, chooser.below(i + 1));
        }
    }

    private void swap(int i, int j) {
        int card = cards[i];
        cards[i] = cards[j];
        cards[j] = card;
    }
}
