package driver;

import java.util.Arrays;

/** One request, read word by word. A word that is missing, extra or out of range is refused. */
final class Request {
    static final int MAX_COUNT = 999_999_999;

    private final String line;
    private int position;

    Request(String line) {
        this.line = line;
        skipBlanks();
    }

    boolean hasWord() {
        return position < line.length();
    }

    String word() {
        if (!hasWord()) {
            throw Refusal.badRequest();
        }
        int start = position;
        while (hasWord() && !atBlank()) {
            position++;
        }
        String word = line.substring(start, position);
        skipBlanks();
        return word;
    }

    /** Reads a number from 0 to {@code max}, both unsigned. */
    long unsigned(long max) {
        return parse(word(), max);
    }

    int number(int min, int max) {
        int number = (int) unsigned(max);
        if (number < min) {
            throw Refusal.badRequest();
        }
        return number;
    }

    int lastNumber(int min, int max) {
        int number = number(min, max);
        finish();
        return number;
    }

    /** Reads all the words that are left, as numbers from 0 to {@code max}. */
    int[] numbers(int max) {
        int[] numbers = new int[line.length() - position];
        int count = 0;
        while (hasWord()) {
            numbers[count++] = number(0, max);
        }
        return Arrays.copyOf(numbers, count);
    }

    void finish() {
        if (hasWord()) {
            throw Refusal.badRequest();
        }
    }

    private static long parse(String word, long max) {
        try {
            long number = Long.parseUnsignedLong(word);
            if (word.startsWith("+") || Long.compareUnsigned(number, max) > 0) {
                throw Refusal.badRequest();
            }
            return number;
        } catch (NumberFormatException e) {
            throw Refusal.badRequest();
        }
    }

    private boolean atBlank() {
        return line.charAt(position) <= ' ';
    }

    private void skipBlanks() {
        while (hasWord() && atBlank()) {
            position++;
        }
    }
}
