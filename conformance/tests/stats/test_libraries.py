"""The shuffles of four standard libraries, really run, must pass."""

import random
import shutil
import subprocess

import numpy as np
import pytest

from power.shuffles import java_shuffle
from stats.packs import FILE, judged

pytestmark = pytest.mark.slow

DECKS = 100_000

JAVA = """
import java.util.*;

public class Deal {
    public static void main(String[] args) throws Exception {
        Random once = new Random(2024);
        byte[] out = new byte[Integer.parseInt(args[0]) * 52];
        for (int deck = 0; deck < out.length / 52; deck++) {
            List<Byte> cards = new ArrayList<>();
            for (byte card = 0; card < 52; card++) cards.add(card);
            Collections.shuffle(cards, args.length > 1 ? new Random(deck) : once);
            for (int at = 0; at < 52; at++) out[deck * 52 + at] = (byte) (cards.get(at) + 48);
        }
        System.out.write(out);
        System.out.flush();
    }
}
"""
CPP = """
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>

int main(int, char **argv) {
    std::mt19937 generator(2024);
    for (int left = std::atoi(argv[1]); left > 0; left--) {
        char cards[52];
        std::iota(cards, cards + 52, 48);
        std::shuffle(cards, cards + 52, generator);
        std::fwrite(cards, 1, 52, stdout);
    }
}
"""
PERL = "srand 2024; print pack 'C*', List::Util::shuffle(48 .. 99) for 1 .. shift"


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def printed(*command):
    # Codes are printed from "0" up, clear of the line ends that some systems rewrite.
    output = subprocess.check_output([str(word) for word in command])
    return np.frombuffer(output, np.uint8).reshape(-1, 52) - 48


def python(_folder):
    generator, decks = random.Random(2024), [bytearray(range(52)) for _ in range(DECKS)]
    for deck in decks:
        generator.shuffle(deck)
    return np.frombuffer(b"".join(decks), np.uint8).reshape(-1, 52)


def java(folder, decks=DECKS, *options):
    tool("javac")
    (folder / "Deal.java").write_text(JAVA)
    return printed(tool("java"), folder / "Deal.java", decks, *options)


def cpp(folder):
    (folder / "deal.cpp").write_text(CPP)
    subprocess.run([tool("c++"), "-O1", "-o", folder / "deal", folder / "deal.cpp"], check=True)
    return printed(folder / "deal", DECKS)


def perl(_folder):
    return printed(tool("perl"), "-MList::Util", "-e", PERL, DECKS)


@pytest.mark.parametrize("library", [python, java, cpp, perl])
def test_library_shuffle_passes(library, tmp_path):
    found = judged(FILE, library(tmp_path))
    assert (found.verdict, found.decks) == ("no bias found", DECKS)


def test_java_seeded_with_a_counter_is_caught_and_is_what_the_study_models(tmp_path):
    decks = java(tmp_path, 50, "reseed")
    assert np.array_equal(decks, java_shuffle(np.arange(50, dtype=np.uint64)))
    assert judged(FILE, decks).cause.name == "related seeds"
