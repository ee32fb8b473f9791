import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.stream.Stream;

/** The game's deck: cards, top first, with a mark for the next one to deal. */
final class Deck {
    private static final List<String> RANKS =
            List.of("Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King");
    static final List<String> CARDS =
            Stream.of("Spades", "Hearts", "Diamonds", "Clubs")
                    .flatMap(suit -> RANKS.stream().map(rank -> rank + " of " + suit))
                    .toList();

    private final List<String> cards;
    private int dealt;

    Deck(List<String> cards) {
        this.cards = new ArrayList<>(cards);
    }

    void shuffle(Random random) {
        Collections.shuffle(cards, random);
        dealt = 0;
    }

    /** Deals round the table, or deals nothing if the cards would run out. */
    List<List<String>> deal(int players, int each) {
        if ((long) players * each > remaining().size()) {
            throw new NoSuchElementException("too few cards are left");
        }
        var hands = Stream.<List<String>>generate(ArrayList::new).limit(players).toList();
        for (int turn = 0; turn < players * each; turn++) {
            hands.get(turn % players).add(cards.get(dealt++));
        }
        return hands;
    }

    List<String> cards() {
        return Collections.unmodifiableList(cards);
    }

    List<String> remaining() {
        return cards().subList(dealt, cards.size());
    }

    boolean isFull() {
        return cards.size() == CARDS.size() && cards.containsAll(CARDS);
    }
}
