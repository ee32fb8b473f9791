package cards;

/**
 * The standard generator: xoshiro256** (Blackman and Vigna), seeded by SplitMix64. It is
 * predictable, so not for play with money. Every {@code long} here is unsigned.
 */
public final class Xoshiro implements Chooser {
    private final long[] s = new long[4];

    public Xoshiro(long seed) {
        long x = seed;
        for (int i = 0; i < s.length; i++) {
            x += 0x9E3779B97F4A7C15L;
            long z = (x ^ (x >>> 30)) * 0xBF58476D1CE4E5B9L;
            z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
            s[i] = z ^ (z >>> 31);
        }
    }

    /** Returns a copy of the four words of state. */
    public long[] state() {
        return s.clone();
    }

    /** Returns the next output. */
    public long next() {
        long output = Long.rotateLeft(s[1] * 5, 7) * 9;
        long t = s[1] << 17;
        s[2] ^= s[0];
        s[3] ^= s[1];
        s[1] ^= s[2];
        s[0] ^= s[3];
        s[2] ^= t;
        s[3] = Long.rotateLeft(s[3], 45);
        return output;
    }

    /** Draws a number from 0 to {@code n - 1} without bias; {@code n} must be at least 2. */
    @Override
    public int below(int n) {
        int spareBits = Long.numberOfLeadingZeros(n - 1);
        long draw;
        do {
            draw = next() >>> spareBits;
        } while (draw >= n);
        return (int) draw;
    }
}
