"""The ports side by side, in words that the terminal and the page share."""

from html.parser import HTMLParser
from typing import Literal, NamedTuple

from deckcheck.reports.failure_text import WIDTH
from deckcheck.reports.html_cards import SUIT_NAMES
from deckcheck.results.demo import DemoOutput, DemoResults, PortDemo
from deckcheck.support.text import clip, counted, one_line, wrapped
from refdeck import RANKS

_LABEL_WIDTH = 15
_MOST_LINES = 24
_LONGEST_LINE = 300
_ALGORITHMS = {
    "fisher-yates": "From the bottom up, swaps each card with one at or above it (Fisher-Yates)",
    "fisher-yates-up": "From the top down, swaps each card with one at or below it (Fisher-Yates)",
    "fisher-yates-growing": "From the top down, swaps each card with one at or above it",
    "fisher-yates-two-at-once": "From the top down, swaps each card with one at or above it, "
    "using one draw for two cards",
    "inside-out": "From the top down, swaps each card with one at or above it",
    "swap-with-any": "Swaps each card with any card of the deck",
    "swap-with-other": "Swaps each card with one of the other cards",
    "pair-swaps": "Swaps two cards picked at random",
    "pick-from-pile": "Picks cards out of the pile at random until none is left",
    "pick-and-fill": "Picks cards out of the pile at random, filling each gap with the last card",
}


class FairnessVerdict(NamedTuple):
    tone: Literal["pass", "known failure", "fail", "not run"]
    short: str
    reason: str


def start_order(demo: PortDemo) -> str:
    cards = demo.start_order
    ranks = list(dict.fromkeys(card[0] for card in cards))
    suits = list(dict.fromkeys(card[1] for card in cards))
    suit_names = ", ".join(SUIT_NAMES[suit] for suit in suits)
    is_run = "".join(ranks) in RANKS + RANKS[0]
    rank_names = f"from {ranks[0]} to {ranks[-1]}" if is_run else " ".join(ranks)
    if cards == tuple(rank + suit for suit in suits for rank in ranks):
        return f"{suit_names}; each {rank_names}"
    if cards == tuple(rank + suit for rank in ranks for suit in suits):
        return f"{rank_names}; each in {suit_names}"
    return " ".join(cards)


def shuffle_sentence(demo: PortDemo) -> str:
    if demo.algorithm is None:
        return "The manifest does not say how it shuffles."
    sentence = _ALGORITHMS.get(demo.algorithm, f"Shuffles by {demo.algorithm}")
    if demo.swaps is not None:
        sentence += f", {counted(demo.swaps, 'time')}"
    return f"{sentence}, drawing from {demo.generator}." if demo.generator else f"{sentence}."


def fairness(demo: PortDemo) -> FairnessVerdict:
    """From what the checks found just now, never from what the manifest says."""
    proof = demo.exact.proof if demo.exact else None
    sample = demo.sampled.fairness if demo.sampled else None
    decks = counted(sample.decks, "deck") if sample else ""
    no_bias_found = demo.sampled is not None and demo.sampled.status == "pass"
    if sample and sample.verdict == "bias":
        why = demo.sampled.reason if demo.sampled else None
        return FairnessVerdict("fail", "biased", f"The bias shows in {decks}. {why or ''}".strip())
    if proof and proof.unfair:
        reason = "Counting its sequences of draws shows that some orders are likelier than others"
        reason += f", but no bias shows in {decks}." if no_bias_found else "."
        return FairnessVerdict("known failure", "not exactly fair", reason)
    if no_bias_found and proof and demo.exact and demo.exact.status == "pass":
        cards = max(distribution.cards for distribution in proof.distributions)
        reason = f"Exactly fair on up to {cards} cards, given ideal draws; no bias in {decks}."
        return FairnessVerdict("pass", "fair", reason)
    if no_bias_found:
        return FairnessVerdict("pass", "no bias found", f"Tested on {decks}, but not proved fair.")
    return FairnessVerdict("not run", "not judged", "The checks of fairness could not be made.")


def demo_lines(results: DemoResults) -> list[str]:
    """Lines that are not yet safe to print."""
    lines = []
    for demo in results.ports:
        lines += [*_port_lines(demo), ""]
    return [*lines, f"Side by side, for seed {results.seed}:", *_table(results)]


def _port_lines(demo: PortDemo) -> list[str]:
    verdict = fairness(demo)
    facts = {
        "start order": start_order(demo),
        "spelling": ", ".join(demo.spellings.values()),
        "shuffle": shuffle_sentence(demo),
        "fairness": f"{verdict.short.capitalize()}. {verdict.reason}",
        "not run": demo.not_run,
    }
    lines = [one_line(f"{demo.port}: {demo.description or demo.language}")]
    for label, text in facts.items():
        if text:
            lines += wrapped(
                one_line(text), WIDTH, f"  {label}".ljust(_LABEL_WIDTH), " " * _LABEL_WIDTH
            )
    if demo.output:
        lines += [one_line(f"  $ {demo.output.command}"), *_output_lines(demo.output)]
    if demo.fault:
        lines += ["  FAILED:", *_quoted_lines(demo.fault)]
    return lines


def _output_lines(output: DemoOutput) -> list[str]:
    if output.is_page:
        title = one_line(clip(_Title(output.text).text, _LONGEST_LINE))
        lines = [f'  (a web page titled "{title}"; --html shows it)']
    else:
        lines = _quoted_lines(output.text)
    if not output.seeded:
        lines.append("  (the manifest does not say how to give this demo a seed)")
    return lines


def _quoted_lines(text: str) -> list[str]:
    """Marked in the margin, so that a port's lines cannot pass for ours."""
    lines = [f"  | {clip(line, _LONGEST_LINE)}" for line in text.expandtabs().rstrip().split("\n")]
    if (more := len(lines) - _MOST_LINES) > 0:
        return [*lines[:_MOST_LINES], f"  ({counted(more, 'more line')})"]
    return lines


def _table(results: DemoResults) -> list[str]:
    rows = [
        ("port", "starts with", "ten of hearts", "shuffle", "fairness"),
        *(
            (
                one_line(demo.port),
                demo.start_order[0],
                one_line(demo.spellings["Th"]),
                demo.algorithm or "not stated",
                fairness(demo).short,
            )
            for demo in results.ports
        ),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


class _Title(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.text = ""
        self.feed(page)

    def handle_data(self, data: str) -> None:
        if self.lasttag == "title" and not self.text:
            self.text = data.strip()
