"""`java_collections_shuffle`, held to the JDK's own `Collections.shuffle`."""

import os
import random
import shutil
import subprocess
from typing import NamedTuple

import pytest

from refdeck.classic import java_collections_shuffle

PROGRAM = """
import java.util.*;
import java.util.stream.*;

public class Shuffles {
    static class CountingRandom extends Random {
        int steps;

        CountingRandom(long seed) {
            super(seed);
        }

        @Override
        protected int next(int bits) {
            steps++;
            return super.next(bits);
        }
    }

    static List<Integer> shuffled(int size, Random random) {
        var items = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        Collections.shuffle(items, random);
        return items;
    }

    // For each seed and size: how often the generator stepped, and then the order.
    public static void main(String[] arguments) {
        for (var input = new Scanner(System.in); input.hasNext(); ) {
            long seed = Long.parseLong(input.next());
            int size = Integer.parseInt(input.next());
            var order = shuffled(size, new Random(seed));
            var counting = new CountingRandom(seed);
            if (!shuffled(size, counting).equals(order)) {
                throw new AssertionError("counting changed the shuffle");
            }
            var line = new StringJoiner(" ").add(Integer.toString(counting.steps));
            order.forEach(item -> line.add(item.toString()));
            System.out.println(line);
        }
    }
}
"""

# Java keeps the low 48 bits of a seed, after an exclusive or with 0x5DEECE66D.
EDGES = [2**31 - 1, 2**31, 2**32 - 1, 2**32, 0x5DEECE66D, 2**47, 2**48 - 1, 2**48, 2**63 - 1]
EDGE_SEEDS = [0, 1, -1, 42, *EDGES, *(-seed for seed in EDGES), -(2**63)]
SCATTERED_SEEDS = [random.Random(index).randrange(-(2**63), 2**63) for index in range(300)]
# `nextInt` has a path of its own for a power of two.
SIZES = [*range(67), 127, 128, 129, 1023, 1024, 1025]

EDGE_CASES = [(seed, size) for seed in EDGE_SEEDS for size in SIZES]
SCATTERED_CASES = [(seed, 52) for seed in SCATTERED_SEEDS]
# A shuffle of n items rejects about n**2 / 2**33 draws, which is 10 here.
LONG_CASE = (-42, 300_000)


class Shuffle(NamedTuple):
    steps: int
    order: list[int]


@pytest.fixture(scope="module")
def jdk(tmp_path_factory):
    """What the JDK gives for every case, by seed and size."""
    if not (shutil.which("java") and shutil.which("javac")):
        stop = pytest.fail if "CI" in os.environ else pytest.skip
        stop("needs a JDK, 17 or later: java and javac are not both on PATH")
    source = tmp_path_factory.mktemp("jdk") / "Shuffles.java"
    source.write_text(PROGRAM)
    cases = [*EDGE_CASES, *SCATTERED_CASES, LONG_CASE]
    done = subprocess.run(
        ["java", source],
        input="".join(f"{seed} {size}\n" for seed, size in cases),
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    rows = (map(int, line.split()) for line in done.stdout.splitlines())
    return {case: Shuffle(steps, order) for case, (steps, *order) in zip(cases, rows, strict=True)}


def shuffled(seed, size):
    items = list(range(size))
    java_collections_shuffle(items, seed)
    return items


@pytest.mark.parametrize("cases", [EDGE_CASES, SCATTERED_CASES], ids=["edges", "scattered"])
def test_orders_are_the_jdks(jdk, cases):
    for seed, size in cases:
        assert shuffled(seed, size) == jdk[seed, size].order, f"seed {seed}, {size} items"


def test_a_shuffle_in_which_the_jdk_rejects_draws_agrees(jdk):
    seed, size = LONG_CASE
    steps, order = jdk[LONG_CASE]
    rejected = steps - (size - 1)
    assert rejected > 0
    assert shuffled(seed, size) == order
