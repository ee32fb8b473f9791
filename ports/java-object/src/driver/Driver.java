package driver;

import static cards.DeckOfCards.NCARDS;
import static driver.Request.MAX_COUNT;

import cards.Card;
import cards.Chooser;
import cards.ClassicChooser;
import cards.DeckOfCards;
import cards.Tally;
import cards.Xoshiro;
import java.io.IOException;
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
    private DeckOfCards deck = DeckOfCards.of();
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
            case "load" -> load(request.numbers(MAX_CODE));
            case "seed" -> seed(request);
            case "shuffle" -> shuffle(request);
            case "deal" -> deal(request.lastNumber(0, MAX_COUNT));
            case "hands" -> hands(request.number(1, MAX_PLAYERS), request.lastNumber(0, MAX_COUNT));
            case "count" -> {
                request.finish();
                connection.println(Integer.toString(deck.remaining()));
            }
            case "show" -> {
                request.finish();
                connection.print(deck.toString());
            }
            case "name" -> connection.println(lastCard(request).toString());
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
        int size = request.hasWord() ? request.lastNumber(0, NCARDS) : NCARDS;
        deck = switch (order) {
            case "standard" -> DeckOfCards.standard(size);
            case "fresh" -> DeckOfCards.fresh(size);
            default -> throw Refusal.badRequest();
        };
    }

    private void load(int[] codes) {
        Card[] cards = new Card[codes.length];
        for (int i = 0; i < codes.length; i++) {
            cards[i] = Card.fromCode(codes[i]);
        }
        deck = DeckOfCards.of(cards);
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
        int swaps = readSwaps(kind, request);
        request.finish();
        apply(kind, swaps, deck, generator(kind));
    }

    private void deal(int count) throws IOException {
        if (count == 1) {
            // Only a single card may be asked for blindly, so only this shows deal() past the end.
            connection.println(dealt(deck.deal()).toString());
        } else {
            hands(1, count);
        }
    }

    private void hands(int players, int count) throws IOException {
        for (Card[] hand : dealt(deck.dealHands(players, count))) {
            connection.println(Card.names(hand));
        }
    }

    private void draws(int bound, int count) throws IOException {
        Chooser generator = seeded(standard);
        connection.printNumbers(count, () -> generator.below(bound));
    }

    private void script(Request request) throws IOException {
        Shuffle kind = readShuffle(request);
        int swaps = readSwaps(kind, request);
        Script script = new Script(request.numbers(MAX_COUNT));
        DeckOfCards trial = DeckOfCards.of(deck.cards());
        try {
            apply(kind, swaps, trial, script);
            script.finish();
            deck = trial;
        } finally {
            connection.printNumbers(script.bounds());
        }
    }

    private void tally(Request request) throws IOException {
        Shuffle kind = readShuffle(request);
        int size = request.number(2, MAX_TALLIED);
        int times = request.number(0, MAX_COUNT);
        int swaps = readSwaps(kind, request);
        request.finish();
        Chooser chooser = generator(kind);
        connection.printNumbers(
                Tally.countOrders(size, times, hand -> apply(kind, swaps, hand, chooser)));
    }

    private static void apply(Shuffle kind, int swaps, DeckOfCards deck, Chooser chooser) {
        if (kind == Shuffle.STANDARD) {
            deck.shuffleStandard(chooser);
        } else {
            deck.shuffle(swaps, chooser);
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

    private static <T> T dealt(T cards) {
        if (cards == null) {
            throw new Refusal("out-of-cards");
        }
        return cards;
    }

    private static Shuffle readShuffle(Request request) {
        return switch (request.word()) {
            case "standard" -> Shuffle.STANDARD;
            case "classic" -> Shuffle.CLASSIC;
            default -> throw new Refusal("unsupported");
        };
    }

    /** The standard shuffle takes no swaps, so there the word is left to be refused. */
    private static int readSwaps(Shuffle kind, Request request) {
        return kind == Shuffle.CLASSIC
                ? request.parameter("swaps=", DeckOfCards.DEFAULT_EXCHANGES)
                : 0;
    }

    private static Card lastCard(Request request) {
        return Card.fromCode(request.lastNumber(0, MAX_CODE));
    }
}
