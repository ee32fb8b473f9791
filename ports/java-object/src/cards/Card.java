package cards;

/**
 * A playing card.
 *
 * @param suit from {@link #DIAMOND} to {@link #SPADE}
 * @param rank from 1 for the ace to 13 for the king
 */
public record Card(int suit, int rank) {
    public static final int DIAMOND = 1;
    public static final int CLUB = 2;
    public static final int HEART = 3;
    public static final int SPADE = 4;
    public static final int NRANKS = 13;

    private static final int[] STANDARD_SUITS = {SPADE, HEART, DIAMOND, CLUB};
    private static final String[][] NAMES = spellAll();

    /** Returns the card at this place, 0 to 51, of the standard order. */
    public static Card fromCode(int code) {
        return new Card(STANDARD_SUITS[code / NRANKS], code % NRANKS + 1);
    }

    /** Returns the cards' names with spaces between them. */
    public static String names(Card... cards) {
        String[] names = new String[cards.length];
        for (int i = 0; i < cards.length; i++) {
            names[i] = cards[i].toString();
        }
        return String.join(" ", names);
    }

    /** Returns a name such as "Ac" or "10h". */
    @Override
    public String toString() {
        return NAMES[suit - 1][rank - 1];
    }

    private static String[][] spellAll() {
        String[] suits = {"d", "c", "h", "s"};
        String[] ranks = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
        String[][] names = new String[suits.length][ranks.length];
        for (int suit = 0; suit < suits.length; suit++) {
            for (int rank = 0; rank < ranks.length; rank++) {
                names[suit][rank] = ranks[rank] + suits[suit];
            }
        }
        return names;
    }
}
