package driver;

import static driver.Request.MAX_COUNT;

import cards.Cards;
import cards.Chooser;
import cards.ClassicChooser;
import cards.Deck;
import cards.Tally;
import cards.Xoshiro;
import java.io.IOException;
import java.util.NoSuchElementException;
import java.util.Random;

/** Serves the deckcheck protocol on standard input and output. */
public final class Driver {
    private static final int MAX_CODE = 51;
    private static final int MAX_PLAYERS = 52;
    private static final int MAX_TALLIED = 7;
    private static final long MAX_STANDARD_SEED = 0xFFFF_FFFF_FFFF_FFFFL;
    private static final long MAX_CLASSIC_SEED = 0xFFFF_FFFFL;

    private enum Shuffle {
        STANDARD,
        CLASSIC
    }

    private final Connection connection = new Connection();
    private Deck deck = new Deck();
    private Xoshiro standard;
    private Chooser classic;

    private Driver() {}

    public static void main(String[] args) throws IOException {
        new Driver().run();
    }

    private void run() throws IOException {
        connection.captureSystemOut();
        try {
            for (String line; (line = connection.readLine()) != null; ) {
                answer(new Request(line));
            }
        } finally {
            connection.flush();
        }
    }

    private void answer(Request request) throws IOException {
        try {
            dispatch(request);
            connection.print("= ok\n");
        } catch (Refusal refusal) {
            connection.println("= error " + refusal.getMessage());
        }
    }

    private void dispatch(Request request) throws IOException {
        switch (request.hasWord() ? request.word() : "") {
            case "hello" -> {
                request.finish();
                connection.println("protocol 1");
            }
            case "new" -> newDeck(request);
            case "load" -> deck = new Deck(request.numbers(MAX_CODE));
            case "seed" -> seed(request);
            case "shuffle" -> shuffle(request);
            case "deal" -> deal(1, request.lastNumber(0, MAX_COUNT));
            case "hands" -> deal(request.number(1, MAX_PLAYERS), request.lastNumber(0, MAX_COUNT));
            case "count" -> {
                request.finish();
                connection.println(Integer.toString(deck.remaining()));
            }
            case "show" -> {
                request.finish();
                connection.println(Cards.names(deck.cards()));
            }
            case "name" -> connection.println(Cards.num2Card(lastCard(request)));
            case "contains" -> connection.println(deck.contains(lastCard(request)) ? "yes" : "no");
            case "check" -> {
                request.finish();
                if (!deck.isFull()) {
                    throw new Refusal("not-full-deck");
                }
            }
            case "state" -> {
                request.finish();
                connection.printNumbers(seeded(standard).state());
            }
            case "outputs" -> {
                int count = request.lastNumber(0, MAX_COUNT);
                connection.printNumbers(count, seeded(standard)::next);
            }
            case "draws" -> draws(request.number(2, MAX_COUNT), request.lastNumber(0, MAX_COUNT));
            case "script" -> script(request);
            case "tally" -> tally(request);
            default -> throw new Refusal("unsupported");
        }
    }

    private void newDeck(Request request) {
        String order = request.word();
        int size = request.hasWord() ? request.lastNumber(0, Cards.COUNT) : Cards.COUNT;
        deck = switch (order) {
            case "standard", "fresh" -> new Deck(Cards.inOrder(size));
            default -> throw Refusal.badRequest();
        };
    }

    private void seed(Request request) {
        Shuffle kind = readShuffle(request);
        long maxSeed = kind == Shuffle.STANDARD ? MAX_STANDARD_SEED : MAX_CLASSIC_SEED;
        long seed = request.unsigned(maxSeed);
        request.finish();
        if (kind == Shuffle.STANDARD) {
            standard = new Xoshiro(seed);
        } else {
            classic = new ClassicChooser(new Random(seed));
        }
    }

    private void shuffle(Request request) {
        Shuffle kind = readShuffle(request);
        request.finish();
        apply(kind, deck, generator(kind));
    }

    private void deal(int players, int count) throws IOException {
        try {
            for (int[] hand : deck.deal(players, count)) {
                connection.println(Cards.names(hand));
            }
        } catch (NoSuchElementException e) {
            throw new Refusal("out-of-cards");
        }
    }

    private void draws(int bound, int count) throws IOException {
        Chooser generator = seeded(standard);
        connection.printNumbers(count, () -> generator.below(bound));
    }

    private void script(Request request) throws IOException {
        Shuffle kind = readShuffle(request);
        Script script = new Script(request.numbers(MAX_COUNT));
        Deck trial = new Deck(deck.cards());
        try {
            apply(kind, trial, script);
            script.finish();
            deck = trial;
        } finally {
            connection.printNumbers(script.bounds());
        }
    }

    private void tally(Request request) throws IOException {
        Shuffle kind = readShuffle(request);
        int size = request.number(2, MAX_TALLIED);
        int times = request.lastNumber(0, MAX_COUNT);
        Chooser chooser = generator(kind);
        connection.printNumbers(Tally.countOrders(size, times, hand -> apply(kind, hand, chooser)));
    }

    private static void apply(Shuffle kind, Deck deck, Chooser chooser) {
        if (kind == Shuffle.STANDARD) {
            deck.shuffleStandard(chooser);
        } else {
            deck.shuffleClassic(chooser);
        }
    }

    private Chooser generator(Shuffle kind) {
        return seeded(kind == Shuffle.STANDARD ? standard : classic);
    }

    private static <T extends Chooser> T seeded(T generator) {
        if (generator == null) {
            throw new Refusal("not-seeded");
        }
        return generator;
    }

    private static Shuffle readShuffle(Request request) {
        return switch (request.word()) {
            case "standard" -> Shuffle.STANDARD;
            case "classic" -> Shuffle.CLASSIC;
            default -> throw new Refusal("unsupported");
        };
    }

    private static int lastCard(Request request) {
        return request.lastNumber(0, MAX_CODE);
    }
}
