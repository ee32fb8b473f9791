package cards;

/** A card is an {@code int} from 0 to 51: its suit is {@code n / 13}, its rank {@code n % 13}. */
public final class Cards {
    public static final int COUNT = 52;

    private static final String[] SUITS = {"Spades", "Hearts", "Diamonds", "Clubs"};
    private static final String[] RANKS = {
        "Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King",
    };
    private static final String[] NAMES = spellAll();

    private Cards() {}

    /** Returns a card's name, such as "10 of Hearts". */
    public static String num2Card(int n) {
        return NAMES[n];
    }

    /** Returns the cards' names with commas between them. */
    public static String names(int[] cards) {
        String[] names = new String[cards.length];
        for (int i = 0; i < cards.length; i++) {
            names[i] = num2Card(cards[i]);
        }
        return String.join(", ", names);
    }

    /** Returns the first cards of a fresh deck, whose order is also the standard one. */
    public static int[] inOrder(int count) {
        int[] cards = new int[count];
        for (int n = 0; n < count; n++) {
            cards[n] = n;
        }
        return cards;
    }

    private static String[] spellAll() {
        String[] names = new String[COUNT];
        for (int n = 0; n < COUNT; n++) {
            names[n] = RANKS[n % RANKS.length] + " of " + SUITS[n / RANKS.length];
        }
        return names;
    }
}
