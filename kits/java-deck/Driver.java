package driver;

import driver.StudentDeck.Fault;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Serves the part of the protocol that a DeckOfCards can answer.
 *
 * <p>Its fields are private, so {@code show} sees the cards by dealing them all, or through
 * toString if dealing is broken. With --to-string, it prints what toString returns. With
 * --count-moves, it also holds a shuffle to its number of exchanges.
 */
public final class Driver {
    private static final int NCARDS = 52;
    private static final int CARDS_PER_LINE = 13;
    private static final int USUAL_EXCHANGES = 1000;
    private static final String OUT_OF_CARDS = "Out of cards error";

    private final Connection connection = new Connection();
    private final Printed printed = new Printed();
    private final String mode;
    private StudentDeck deck;
    private long exchanges;
    private Boolean dealingWorks;

    private Driver(String mode) {
        this.mode = mode;
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(printed));
    }

    public static void main(String[] arguments) {
        PrintStream errors = System.err;
        try {
            new Driver(arguments.length > 0 ? arguments[0] : "").serveAll();
        } catch (Fault fault) {
            errors.println("\nfault: " + fault.getMessage());
            Runtime.getRuntime().halt(1);
        } catch (Throwable thrown) {
            errors.println("\nthrown: " + thrown);
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if (frame.getModuleName() == null && !frame.getClassName().startsWith("driver.")) {
                    errors.println("    at " + frame);
                }
            }
            Runtime.getRuntime().halt(1);
        }
    }

    private void serveAll() throws Throwable {
        for (String line; (line = connection.readLine()) != null; ) {
            printed.reset();
            connection.println("= " + serve(new Request(line)));
        }
        connection.flush();
    }

    private String serve(Request request) throws Throwable {
        switch (request.word()) {
            case "hello" -> connection.println("protocol 1");
            case "seed" -> { } // Math.random cannot be seeded.
            case "new" -> {
                deck = new StudentDeck();
                exchanges = 0;
            }
            case "shuffle" -> {
                request.word();
                int count = request.parameter("swaps=", USUAL_EXCHANGES);
                deck.shuffle(count);
                exchanges += count;
            }
            case "deal" -> {
                return deal(request.lastNumber(0, NCARDS));
            }
            case "show" -> show();
            default -> {
                return "error unsupported";
            }
        }
        return "ok";
    }

    private String deal(int count) throws Throwable {
        List<String> names = dealFrom(deck, count);
        if (names.equals(List.of("null")) && printed.toString().contains(OUT_OF_CARDS)) {
            return "error out-of-cards";
        }
        connection.println(String.join(" ", names));
        return "ok";
    }

    private void show() throws Throwable {
        if (mode.equals("--to-string")) {
            printQuoted(deck.toString());
            return;
        }
        List<String> names = cardsOf(deck);
        if (mode.equals("--count-moves")) {
            checkMoves(cardsOf(new StudentDeck()), names);
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < names.size(); i++) {
            text.append(names.get(i)).append((i + 1) % CARDS_PER_LINE == 0 ? " \n" : " ");
        }
        printQuoted(text.toString());
    }

    private void printQuoted(String text) throws Throwable {
        connection.println('"' + text + '"');
    }

    private void checkMoves(List<String> before, List<String> after) {
        int moved = 0;
        for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
            moved += before.get(i).equals(after.get(i)) ? 0 : 1;
        }
        if (moved > 2 * exchanges) {
            throw new Fault("shuffle(" + exchanges + ") moved " + moved + " cards, which "
                    + exchanges + " exchanges cannot do.");
        }
    }

    private List<String> cardsOf(StudentDeck seen) throws Throwable {
        if (dealingWorks == null) {
            dealingWorks = dealingWorks();
        }
        return dealingWorks ? dealFrom(seen, NCARDS) : List.of(seen.toString().strip().split("\\s+"));
    }

    private static boolean dealingWorks() {
        try {
            List<String> names = dealFrom(new StudentDeck(), NCARDS);
            return !names.contains("null") && names.stream().distinct().count() == NCARDS;
        } catch (Throwable thrown) {
            return false;
        }
    }

    private static List<String> dealFrom(StudentDeck dealer, int count) throws Throwable {
        List<String> names = new ArrayList<>();
        while (names.size() < count) {
            names.add(String.valueOf(dealer.deal()));
        }
        return names;
    }

    /** What the student prints during one request. */
    private static final class Printed extends ByteArrayOutputStream {
        private static final int MOST_BYTES = 4 << 20;

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (count + length > MOST_BYTES) {
                throw new Fault("It prints without end.");
            }
            super.write(bytes, offset, length);
        }
    }
}
