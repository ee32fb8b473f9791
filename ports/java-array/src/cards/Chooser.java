package cards;

/** Where a shuffle gets its choices. */
@FunctionalInterface
public interface Chooser {
    /** Returns a number from 0 to {@code n - 1}. */
    int below(int n);
}
