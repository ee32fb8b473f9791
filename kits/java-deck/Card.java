/** A playing card. The kit supplies this class. */
public final class Card {
    public static final int DIAMOND = 1;
    public static final int CLUB = 2;
    public static final int HEART = 3;
    public static final int SPADE = 4;

    private static final String[] RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");

    private final int suit;
    private final int rank;

    /** Takes a suit from DIAMOND to SPADE, and a rank from 1 for the ace to 13 for the king. */
    public Card(int suit, int rank) {
        this.suit = suit;
        this.rank = rank;
    }

    public int suit() {
        return suit;
    }

    public int rank() {
        return rank;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Card card && card.suit == suit && card.rank == rank;
    }

    @Override
    public int hashCode() {
        return 13 * suit + rank;
    }

    /** Returns a name such as "Ac" or "10h". */
    @Override
    public String toString() {
        if (suit < DIAMOND || suit > SPADE || rank < 1 || rank > RANKS.length) {
            return "Card(" + suit + "," + rank + ")";
        }
        return RANKS[rank - 1].concat("dchs".substring(suit - 1, suit));
    }
}
