package cards;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;

/** An array of cards, top first, with the index of the next one to deal. */
public final class DeckOfCards {
    public static final int NCARDS = 52;
    public static final int DEFAULT_EXCHANGES = 1000;

    private static final int CARDS_PER_LINE = 13;
    private static final Card[] FRESH_ORDER = freshOrder();
    private static final Card[] STANDARD_ORDER = standardOrder();

    private final Card[] cards;
    private int currentCard;

    /** Makes a fresh deck: diamonds, clubs, hearts, spades, each from ace to king. */
    public DeckOfCards() {
        this(FRESH_ORDER.clone());
    }

    private DeckOfCards(Card[] cards) {
        this.cards = cards;
    }

    /** Returns a deck of just these cards. */
    public static DeckOfCards of(Card... cards) {
        return new DeckOfCards(cards.clone());
    }

    /** Returns the first cards of a fresh deck. */
    public static DeckOfCards fresh(int size) {
        return new DeckOfCards(Arrays.copyOf(FRESH_ORDER, size));
    }

    /** Returns the first cards of the standard order: spades, hearts, diamonds, clubs. */
    public static DeckOfCards standard(int size) {
        return new DeckOfCards(Arrays.copyOf(STANDARD_ORDER, size));
    }

    /** Returns a copy of every card, dealt or not. */
    public Card[] cards() {
        return cards.clone();
    }

    /** Returns how many cards are not yet dealt. */
    public int remaining() {
        return cards.length - currentCard;
    }

    /** Returns whether the card is among those not yet dealt. */
    public boolean contains(Card card) {
        return Arrays.asList(cards).subList(currentCard, cards.length).contains(card);
    }

    /** Returns whether the deck, dealt cards included, has each of the 52 cards once. */
    public boolean isFull() {
        return cards.length == NCARDS && Arrays.asList(cards).containsAll(List.of(FRESH_ORDER));
    }

    /** Returns the next card. Past the end it prints an error and returns null. */
    public Card deal() {
        return checkCardsLeft(1) ? cards[currentCard++] : null;
    }

    /**
     * Deals {@code count} cards to each player, one at a time round the table. If the cards would
     * run out, it deals none, prints an error and returns null.
     */
    public Card[][] dealHands(int players, int count) {
        if (!checkCardsLeft((long) players * count)) {
            return null;
        }
        Card[][] hands = new Card[players][count];
        for (int round = 0; round < count; round++) {
            for (Card[] hand : hands) {
                hand[round] = deal();
            }
        }
        return hands;
    }

    /** Does {@link #shuffle(int, Chooser)} with choices from the system's entropy. */
    public void shuffle(int exchanges) {
        shuffle(exchanges, new ClassicChooser(new SecureRandom()));
    }

    /**
     * Takes back the dealt cards and exchanges so many pairs. No number of exchanges is exactly
     * fair, but {@link #DEFAULT_EXCHANGES} comes closer than any sample could tell.
     */
    public void shuffle(int exchanges, Chooser chooser) {
        currentCard = 0;
        if (cards.length < 2) {
            return;
        }
        for (int done = 0; done < exchanges; done++) {
            int i = chooser.below(cards.length);
            int j = chooser.below(cards.length);
            exchange(i, j);
        }
    }

    /** Takes back the dealt cards and shuffles by Fisher-Yates. */
    public void shuffleStandard(Chooser chooser) {
        currentCard = 0;
        for (int i = cards.length - 1; i > 0; i--) {
            exchange(i, chooser.below(i + 1));
        }
    }

    /** Returns lines of thirteen cards; a space follows each card, a newline each line. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int shown = 1; shown <= cards.length; shown++) {
            text.append(cards[shown - 1]).append(' ');
            if (shown % CARDS_PER_LINE == 0 || shown == cards.length) {
                text.append('\n');
            }
        }
        return text.toString();
    }

    private boolean checkCardsLeft(long wanted) {
        if (wanted > remaining()) {
            System.out.println("Out of cards error");
            return false;
        }
        return true;
    }

    private void exchange(int i, int j) {
        Card card = cards[i];
        cards[i] = cards[j];
        cards[j] = card;
    }

    private static Card[] freshOrder() {
        Card[] order = new Card[NCARDS];
        int place = 0;
        for (int suit = Card.DIAMOND; suit <= Card.SPADE; suit++) {
            for (int rank = 1; rank <= Card.NRANKS; rank++) {
                order[place++] = new Card(suit, rank);
            }
        }
        return order;
    }

    private static Card[] standardOrder() {
        Card[] order = new Card[NCARDS];
        for (int code = 0; code < NCARDS; code++) {
            order[code] = Card.fromCode(code);
        }
        return order;
    }
}
