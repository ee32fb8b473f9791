"""Shuffle, and deal five cards to each of four players."""

import argparse
import secrets

from deck import Xoshiro256, new_deck, spell

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, default=secrets.randbits(64))
try:
    generator = Xoshiro256(parser.parse_args().seed)
except ValueError as error:
    parser.error(str(error))

deck = new_deck()
deck.shuffle(generator)
for seat, hand in enumerate(deck.deal_hands(4, 5), 1):
    print(f"Player {seat}: {spell(hand)}")
