import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;

/** Serves the core of the deckcheck protocol. */
final class Driver {
    private static final int MAX_COUNT = 999_999_999;

    private Deck deck = new Deck(List.of());
    private Random random;

    public static void main(String[] arguments) throws IOException {
        var driver = new Driver();
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            System.out.println(driver.answer(line.split(" ")));
        }
    }

    private String answer(String[] words) {
        try {
            return serve(words) + "\n= ok";
        } catch (Refusal refusal) {
            return "= error " + refusal.getMessage();
        } catch (NumberFormatException tooLarge) {
            return "= error bad-request";
        } catch (NoSuchElementException tooFew) {
            return "= error out-of-cards";
        }
    }

    private Object serve(String[] words) {
        if (words[0].matches("seed|shuffle") && words.length > 1) {
            require(words[1].equals("classic"), "unsupported");
        }
        require(String.join(" ", words).matches(words[0] + syntax(words[0])), "bad-request");
        switch (words[0]) {
            case "new" -> {
                int size = words.length > 2 ? number(words[2], 0, 52) : 52;
                deck = new Deck(Deck.CARDS.subList(0, size));
            }
            case "load" -> deck = new Deck(Arrays.stream(words).skip(1).map(Driver::card).toList());
            case "seed" -> random = new Random(Long.parseLong(words[2]));
            case "shuffle" -> {
                require(random != null, "not-seeded");
                deck.shuffle(random);
            }
            case "check" -> require(deck.isFull(), "not-full-deck");
            default -> {
                return text(words);
            }
        }
        return "";
    }

    private Object text(String[] words) {
        return switch (words[0]) {
            case "deal" -> deal(1, words[1]);
            case "hands" -> deal(number(words[1], 1, 52), words[2]);
            case "count" -> deck.remaining().size();
            case "show" -> String.join(", ", deck.cards());
            case "name" -> card(words[1]);
            case "contains" -> deck.remaining().contains(card(words[1])) ? "yes" : "no";
            case "hello" -> "protocol 1";
            default -> throw new AssertionError(words[0]);
        };
    }

    /** What may follow the verb, as a regular expression. */
    private static String syntax(String verb) {
        return switch (verb) {
            case "hello", "count", "show", "check" -> "";
            case "deal", "name", "contains" -> " \\d+";
            case "hands" -> " \\d+ \\d+";
            case "load" -> "( \\d+)*";
            case "new" -> " (standard|fresh)( \\d+)?";
            case "seed" -> " classic -?\\d+";
            case "shuffle" -> " classic";
            default -> throw new Refusal("unsupported");
        };
    }

    private String deal(int players, String each) {
        return deck.deal(players, number(each, 0, MAX_COUNT)).stream()
                .map(hand -> String.join(", ", hand))
                .collect(joining("\n"));
    }

    private static String card(String code) {
        return Deck.CARDS.get(number(code, 0, 51));
    }

    private static int number(String word, int least, int most) {
        int number = Integer.parseInt(word);
        require(least <= number && number <= most, "bad-request");
        return number;
    }

    private static void require(boolean condition, String code) {
        if (!condition) {
            throw new Refusal(code);
        }
    }

    @SuppressWarnings("serial")
    private static final class Refusal extends RuntimeException {
        Refusal(String code) {
            super(code);
        }
    }
}
