package driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.LongSupplier;

/** Standard input and output, with the output flushed only before a read that could wait. */
final class Connection {
    private static final int BLOCK_SIZE = 1 << 16;

    private final OutputStream out =
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), BLOCK_SIZE);

    // Requests are ASCII, and Latin-1 is the cheapest way to decode that.
    private final BufferedReader in =
            new BufferedReader(new InputStreamReader(new FlushingInput(), ISO_8859_1));

    /** Sends {@code System.out} through the same buffer, so that a deck's prints stay in order. */
    void captureSystemOut() {
        System.setOut(new PrintStream(out, false, UTF_8));
    }

    /** Returns the next line, or null at the end of input. */
    String readLine() throws IOException {
        return in.readLine();
    }

    void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    void println(String text) throws IOException {
        print(text);
        out.write('\n');
    }

    void printNumbers(long[] numbers) throws IOException {
        for (int i = 0; i < numbers.length; i++) {
            printNumber(i, numbers[i]);
        }
        out.write('\n');
    }

    /** Prints so many numbers on one line, without holding them all. */
    void printNumbers(int count, LongSupplier numbers) throws IOException {
        for (int i = 0; i < count; i++) {
            printNumber(i, numbers.getAsLong());
        }
        out.write('\n');
    }

    void flush() throws IOException {
        out.flush();
    }

    private void printNumber(int place, long unsigned) throws IOException {
        if (place > 0) {
            out.write(' ');
        }
        print(Long.toUnsignedString(unsigned));
    }

    private final class FlushingInput extends FilterInputStream {
        FlushingInput() {
            super(System.in);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (available() == 0) {
                flush();
            }
            return super.read(bytes, offset, length);
        }
    }
}
