"""What `identify` found, with the manifest lines and the Python that reproduce it."""

import json
from collections import Counter
from collections.abc import Sequence

from deckcheck.matrix.identify.explaining import dealing_text, shuffle_name, start_text
from deckcheck.matrix.identify.recipes import Seed
from deckcheck.matrix.identify.search import (
    MOST_SEEDS,
    Dealing,
    Identification,
    Match,
)
from deckcheck.matrix.identify.starts import STANDARD_CARDS, StartOrder, outline
from deckcheck.matrix.ports.manifest import SEED_RANGES
from deckcheck.subjects.subject import seed_text
from deckcheck.support.text import counted, wrapped

_SEEDS_LISTED = 8
_WIDTH = 100
_ANY_DRAW = "draw *,"


def identification_lines(name: str, found: Identification) -> list[str]:
    cards = counted(sum(len(deal.cards) for deal in found.deals), "card")
    evidence = f"{cards} from {counted(len(found.deals), 'seed')}"
    if len(found.deals) == MOST_SEEDS:
        evidence += " (no more are examined; `deckcheck compare` takes them all)"
    if not found.matches:
        return wrapped(f"{name}: {_why_no_match(found, evidence)}", _WIDTH)
    best, *others = found.matches
    lines = [
        f"{name} shuffles as {shuffle_name(best.recipe)}",
        *_facts(best),
        *_fact("evidence", f"{evidence} fit; chance would give that less than once in a million"),
    ]
    if others:
        lines += [
            "",
            "These fit the same cards. Other seeds or a second shuffle may tell them apart:",
        ]
        lines += _other_matches(best, others)
    seeds = [deal.seed for deal in found.deals]
    # A manifest cannot say how cards are dealt.
    declared = next((match for match in found.matches if match.dealing == Dealing()), best)
    if manifest := _manifest(declared, seeds):
        which = "" if declared.dealing == Dealing() else ", for the list before it is dealt"
        lines += ["", f"In port.toml{_unless(declared) or which}:"]
        lines += [f"  {line}" for line in manifest]
    unless = "" if best.recipe.seed_in_python else _unless(best)
    return [*lines, "", f"In Python{unless}:", *(f"  {line}" for line in _python(best))]


def _unless(match: Match) -> str:
    return ", without that difference, so with other deals" if match.recipe.mistake else ""


def _why_no_match(found: Identification, evidence: str) -> str:
    more = f"{counted(found.cards_needed, 'more card')}, from further seeds or further down"
    if found.near_miss:
        match, seeds = found.near_miss
        listed = ", ".join(map(seed_text, seeds[:_SEEDS_LISTED]))
        return (
            f"no shuffle fits every seed. {shuffle_name(match.recipe)} fits "
            f"{len(found.deals) - len(seeds)} of {len(found.deals)}, but not "
            f"{'seed' if len(seeds) == 1 else 'seeds'} {listed}."
        )
    if found.fits_a_usual_start:
        return f"too few cards to tell: {evidence} could fit by chance. Give {more} these decks."
    if found.cards_needed:
        return (
            f"no known shuffle fits {evidence} from a usual start order. To try every start "
            f"order, give {more} these decks. Whole decks for two seeds are always enough."
        )
    return (
        f"no known shuffle fits {evidence}, from any start order. The cards must be those of the "
        "first shuffle after seeding, in the order in which they were dealt."
    )


def _fact(label: str, text: str) -> list[str]:
    return wrapped(text, _WIDTH, f"  {label:13}", " " * 15)


def _facts(match: Match) -> list[str]:
    recipe, lines = match.recipe, []
    if recipe.mistake:
        lines += _fact("except that", recipe.mistake)
    if stock := recipe.stock:
        lines += _fact("which is", stock.call)
        model = stock.model
        lines += _fact("parts", f"{model.generator}, {model.draw}, {model.algorithm}")
    if match.dealing != Dealing():
        lines += _fact("dealt", dealing_text(match.dealing))
    start, *more = match.starts
    text = start_text(start)
    if more:
        text += f"; {len(more)} other usual orders fit too, and more cards would settle it"
    elif None in start.cards:
        text += " (? was in no deal; a whole deck would settle it)"
    return lines + _fact("start order", text)


def _other_matches(best: Match, others: Sequence[Match]) -> list[str]:
    """Several draws nearly always agree, so they share a line."""
    draws_of: dict[str, list[str]] = {}
    for match in others:
        text, model = shuffle_name(match.recipe), match.recipe.model
        if match.dealing != Dealing():
            text += f", dealt {dealing_text(match.dealing)}"
        if match.starts[0] != best.starts[0]:
            text += f", from {outline(match.starts[0].cards)}"
        if match.recipe.mistake != best.recipe.mistake:
            text += f", except that {match.recipe.mistake}"
        draw = model.draw if model else ""
        draws_of.setdefault(text.replace(f"draw {draw},", _ANY_DRAW, 1), []).append(draw)
    texts = (
        text.replace(_ANY_DRAW, f"draw {' or '.join(dict.fromkeys(draws))},", 1)
        for text, draws in draws_of.items()
    )
    return [line for text in texts for line in wrapped(text, _WIDTH, "  ", "    ")]


def _manifest(match: Match, seeds: Sequence[Seed]) -> list[str]:
    start, model, stock = match.starts[0], match.recipe.model, match.recipe.stock
    if model is None:
        return ['capabilities = ["standard"]'] if start.cards == STANDARD_CARDS else []
    keys: dict[str, object] = {"stock": stock.name} if stock else {}
    if not stock:
        keys = {"generator": model.generator, "draw": model.draw, "algorithm": model.algorithm}
    if model.algorithm == "pair-swaps":
        keys["swaps"] = model.swaps
    numbers = [seed for seed in seeds if isinstance(seed, int)]
    if any(not 0 <= seed < 2**31 for seed in numbers):
        fitting = [name for name, span in SEED_RANGES.items() if all(s in span for s in numbers)]
        if fitting:
            keys["seeds"] = min(fitting, key=lambda name: SEED_RANGES[name].stop)
    return _table("classic", keys) + _table("fresh", _fresh_keys(start))


def _fresh_keys(start: StartOrder) -> dict[str, object]:
    if start.cards == STANDARD_CARDS or Counter(start.cards) != Counter(STANDARD_CARDS):
        return {}
    if start.sorted_by:
        return dict(zip(("by", "suits", "ranks"), start.sorted_by, strict=True))
    return {"cards": " ".join(map(str, start.cards))}


def _table(name: str, keys: dict[str, object]) -> list[str]:
    lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
    return [f"[{name}]", *lines] if keys else []


def _python(match: Match) -> list[str]:
    model, stock = match.recipe.model, match.recipe.stock
    if model is None:
        source, calls = (
            "refdeck import Xoshiro256, fisher_yates",
            ["fisher_yates(cards, Xoshiro256(seed))"],
        )
    elif stock:
        source, calls = "refdeck import stock", [f'stock.shuffle("{stock.name}", cards, seed)']
    else:
        parts: list[object] = [model.generator, model.draw, model.algorithm]
        if model.algorithm == "pair-swaps":
            parts.append(model.swaps)
        source = "refdeck.classic import Model"
        calls = [
            f"model = Model({', '.join(map(json.dumps, parts))})",
            "model.shuffle(cards, model.seeded(seed))",
        ]
    if match.recipe.seed_in_python:
        calls.insert(0, f"seed = {match.recipe.seed_in_python}")
    if match.dealing.from_end:
        calls.append("cards.reverse()")
    if (players := match.dealing.players) > 1:
        calls.append(f"hands = [cards[seat::{players}] for seat in range({players})]")
    return [f"from {source}", f"cards = {_python_list(match.starts[0])}", *calls]


def _python_list(start: StartOrder) -> str:
    if start.sorted_by:
        by, suits, ranks = start.sorted_by
        loops = [f'for suit in "{suits}"', f'for rank in "{ranks}"']
        return f"[rank + suit {' '.join(loops if by == 'suit' else reversed(loops))}]"
    for first in (0, 1):
        numbers = range(first, first + len(start.cards))
        if start.cards == tuple(map(str, numbers)):
            return f"list({numbers})"
    cards = [card or "?" for card in start.cards]
    if any(" " in card for card in cards):
        return json.dumps(cards, ensure_ascii=False)
    return f"{json.dumps(' '.join(cards), ensure_ascii=False)}.split()"
