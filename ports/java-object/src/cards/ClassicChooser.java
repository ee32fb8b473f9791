package cards;

import java.util.Random;

/** Chooses as {@code (int) (Math.random() * n)} does, from a generator that can be seeded. */
public final class ClassicChooser implements Chooser {
    private final Random random;

    public ClassicChooser(Random random) {
        this.random = random;
    }

    @Override
    public int below(int n) {
        return (int) (random.nextDouble() * n);
    }
}
