import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** usage: Shuffle MILLISECONDS_A_TICK ALGORITHM DECKS */
public class Shuffle {
    public static void main(String[] args) {
        Random random = new Random(System.currentTimeMillis() / Long.parseLong(args[0]));
        for (int left = Integer.parseInt(args[2]); left > 0; left--) {
            List<Integer> deck = new ArrayList<>();
            for (int card = 0; card < 52; card++) deck.add(card);
            if (args[1].equals("fair")) Collections.shuffle(deck, random);
            else for (int i = 0; i < 52; i++) Collections.swap(deck, i, random.nextInt(52));
            StringBuilder line = new StringBuilder();
            for (int card : deck) {
                line.append("A23456789TJQK".charAt(card % 13)).append("cdhs".charAt(card / 13));
                line.append(' ');
            }
            System.out.println(line);
        }
    }
}
