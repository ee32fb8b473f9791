package driver;

import cards.Chooser;
import java.util.Arrays;

/** Answers a shuffle with given draws, and notes the bounds that it asks for. */
final class Script implements Chooser {
    private final int[] draws;
    private final long[] bounds;
    private int asked;

    Script(int[] draws) {
        this.draws = draws;
        this.bounds = new long[draws.length + 1]; // the call that finds no draw counts too
    }

    @Override
    public int below(int n) {
        int place = asked++;
        bounds[place] = n;
        if (place == draws.length) {
            throw new Refusal("draws-missing");
        }
        if (draws[place] >= n) {
            throw new Refusal("draw-out-of-range");
        }
        return draws[place];
    }

    void finish() {
        if (asked < draws.length) {
            throw new Refusal("draws-left-over");
        }
    }

    long[] bounds() {
        return Arrays.copyOf(bounds, asked);
    }
}
