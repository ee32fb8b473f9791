"""Whole audits: a fair dealer passes however choosy the players are, a cheat does not."""

import random

import pytest

from deckcheck.cli.commands.audit import command

PACK = [rank + suit for suit in "shdc" for rank in "AKQJT98765432"]
SHORT_PACK = [card for card in PACK if card[0] not in "2345"]


def likes(hole):
    return any(card[0] in "AK" for card in hole)


def acpc(number, deck):
    holes = deck[:2], deck[2:4]
    streets = [deck[4:7], deck[7:8], deck[8:9]] if any(map(likes, holes)) else []
    cards = "/".join(["|".join(map("".join, holes)), *map("".join, streets)])
    return f"STATE:{number}:c:{cards}:1|-1:a|b\n"


def pokerstars(number, deck, game="Hold'em"):
    lines = [f"PokerStars Hand #{number}: {game}", "*** HOLE CARDS ***"]
    lines.append(f"Dealt to Ann [{' '.join(sorted(deck[:2]))}]")
    if likes(deck[2:4]):
        lines += [f"*** FLOP *** [{' '.join(deck[4:7])}]", f"Bo: shows [{' '.join(deck[2:4])}]"]
    return "\n".join(lines) + "\n\n"


def phh(number, deck):
    actions = [f"d dh p1 {''.join(deck[:2])}", "d dh p2 ????"]
    if likes(deck[2:4]):
        actions += [f"d db {''.join(deck[4:7])}", f"p2 sm {''.join(deck[2:4])}"]
    return f"[{number}]\nvariant = 'NT'\nactions = {actions}\n"


def holdings(hand):
    return ["".join(card[0] for card in PACK if card in hand and card[1] == s) for s in "shdc"]


def pbn(number, deck):
    hands = " ".join(".".join(holdings(deck[at : at + 13])) for at in (0, 13, 26, 39))
    return "".join(f'[Board "{number}"]\n[Deal "{seat}:{hands}"]\n\n' for seat in "NE")


def fair(deck):
    return deck


def ace_at(place):
    def cheat(deck):
        ace = max((at for at in range(place, len(deck)) if deck[at][0] == "A"), default=place)
        deck[place], deck[ace] = deck[ace], deck[place]
        return deck

    return cheat


def copied_to(place):
    return lambda deck: [*deck[:place], deck[0], *deck[place + 1 :]]


def status(tmp_path, write, dealer, deals, pack=PACK):
    generator = random.Random(1)
    file = tmp_path / "log"
    decks = (dealer(generator.sample(pack, len(pack))) for _ in range(deals))
    file.write_text("".join(write(number, deck) for number, deck in enumerate(decks)))
    return command.main([str(file)], standalone_mode=False)


@pytest.mark.slow
@pytest.mark.parametrize("write", [acpc, pokerstars, phh, pbn])
def test_a_fair_dealer_passes(write, tmp_path):
    assert status(tmp_path, write, fair, 1500) == 0


@pytest.mark.parametrize("write", [acpc, pokerstars, phh, pbn])
@pytest.mark.parametrize(
    "cheat", [ace_at(0), copied_to(5), copied_to(2)], ids=["ace", "board", "hand"]
)
def test_a_cheat_is_caught(write, cheat, tmp_path):
    assert status(tmp_path, write, cheat, 200) == 1


def test_a_rigged_flop_is_caught_when_all_hole_cards_are_known(tmp_path):
    assert status(tmp_path, acpc, ace_at(4), 600) == 1


@pytest.mark.parametrize("comments", range(3))
def test_the_sample_may_end_within_a_hand(tmp_path, comments):
    def over_many_lines(number, deck):
        return phh(number, deck).replace("['", "[" + "\n" * 28 + "'") + "#\n" * comments

    assert status(tmp_path, over_many_lines, fair, 300) == 0


def test_a_short_deck_is_not_accused_of_lacking_low_cards(tmp_path):
    def short_deck(number, deck):
        return pokerstars(number, deck, "6+ Hold'em")

    assert status(tmp_path, short_deck, fair, 300, SHORT_PACK) == 0


def leduc(number, deck):
    return f"STATE:{number}:cc/cc:{deck[0]}|{deck[1]}/{deck[2]}:1|-1:a|b\n"


@pytest.mark.parametrize(("dealer", "expected"), [(fair, 0), (ace_at(0), 1), (copied_to(2), 1)])
def test_a_toy_game_has_a_pack_of_its_own(tmp_path, dealer, expected):
    pack = ["As", "Ks", "Qs", "Ah", "Kh", "Qh"]
    assert status(tmp_path, leduc, dealer, 200, pack) == expected


@pytest.mark.parametrize(("second_seat", "expected"), [("E", 0), ("N", 1)])
def test_only_a_turned_deal_is_a_replay_under_the_next_number(tmp_path, second_seat, expected):
    def write(number, deck):
        hands = " ".join(".".join(holdings(deck[at : at + 13])) for at in (0, 13, 26, 39))
        seats = enumerate(("N", second_seat), 2 * number)
        return "".join(f'[Board "{n}"]\n[Deal "{seat}:{hands}"]\n\n' for n, seat in seats)

    assert status(tmp_path, write, fair, 60) == expected
