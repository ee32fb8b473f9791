"""Deciding the notation from a sample of the input as a whole."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from deckcheck import spec
from deckcheck.audit.deals import CARD_NAMES, UNREADABLE
from deckcheck.audit.notations import vocabulary
from deckcheck.audit.notations.fields import FieldForm, field_forms
from deckcheck.audit.notations.forms import ExactForm, Form, PairForm
from deckcheck.audit.notations.names import NameScanner
from deckcheck.audit.notations.scanning import UNSPACED, whole_cards
from deckcheck.audit.notations.vocabulary import Language
from deckcheck.audit.options import Ambiguous, Choice, ReadOptions
from deckcheck.spec.notation import Notation
from deckcheck.support.errors import CannotCheck, expected_one_of
from deckcheck.support.files import names_a_file, read_toml
from deckcheck.support.text import quoted

LABELS = "labels"
RANK_FIRST, SUIT_FIRST = "rank-then-suit", "suit-then-rank"
_CHARACTERS_COMPARED = 4000
_SHORT_CARD = r"\b(?:(?:[\dajqkt]|1\d)[.]?[shdc]|[shdc](?:[\dajqkt]|1\d))\b"
_LETTERS = re.compile(r"[^\W\d_]+")
_CHARACTERS_STUDIED = 30_000
_NUMBERED_COLUMNS = re.compile(r"\b([^\W\d])1([,;\t])\1[2]\2\1[3]\b")
_MOST_OF_ONE_LINE = 0.04
_NEARLY_AS_GOOD = 0.85
_WITHOUT_PUNCTUATION = str.maketrans("", "", string.punctuation + string.whitespace)


def load_notation(name_or_file: str, also: Sequence[str] = ()) -> Notation:
    names = spec.notation_names()
    if name_or_file in names:
        return spec.named_notation(name_or_file)
    path = Path(name_or_file)
    if path.suffix or len(path.parts) > 1 or names_a_file(name_or_file):
        return read_toml(path, Notation)
    expected = expected_one_of(name_or_file, [*names, *also])
    raise CannotCheck(f"unknown notation {name_or_file!r}: {expected}, or a notation file")


def check_notation(option: str | None) -> None:
    """Refuse a bad `--notation` before any program is run."""
    if option not in (None, LABELS, RANK_FIRST, SUIT_FIRST):
        load_notation(str(option), also=(LABELS, RANK_FIRST, SUIT_FIRST))


@dataclass(frozen=True)
class _Trial:
    form: Form
    cards: list[int]
    covered: int
    """Characters that the reading explains."""
    merit: tuple[int, ...]
    example: str


def choose_names(lines: Sequence[str], option: str | None, name: str) -> NameScanner | None:
    """The best reading of the lines as named cards, or None if they hold none."""
    if option == LABELS:
        return None
    if option not in (None, RANK_FIRST, SUIT_FIRST):
        return NameScanner(ExactForm(load_notation(str(option)), str(option)), lines)
    excerpt = _excerpt(_without_a_header(lines), _CHARACTERS_COMPARED)
    trials, characters = [], len("".join(excerpt).translate(_WITHOUT_PUNCTUATION))
    for form in _forms(excerpt, option):
        if (trial := _try(form, excerpt)).covered:
            trials.append(trial)
        if 0 < trial.covered == characters and trial.example.isalnum():
            break  # It explains every character, so no other can do better.
    if not trials:
        return None
    trials = [trial for trial in trials if not _may_be_other_fields(trial, trials)]
    most = max(trial.covered for trial in trials)
    close = [trial for trial in trials if trial.covered >= _NEARLY_AS_GOOD * most]
    best = max(close, key=lambda trial: trial.merit)
    for rival in close:
        in_doubt = rival.merit == best.merit and rival.cards != best.cards
        if in_doubt and _choice(rival).options != _choice(best).options:
            raise Ambiguous(
                name, "its cards can be read in two ways", _choice(best), _choice(rival)
            )
    studied = _excerpt(lines, _CHARACTERS_STUDIED)
    form = best.form
    if studied != excerpt:
        form.learn(studied)
    return NameScanner(form, list(whole_cards(studied, form.ends_within_a_card)))


def _choice(trial: _Trial) -> Choice:
    form = trial.form
    card = next((CARD_NAMES[card] for card in trial.cards), "a card")
    order = SUIT_FIRST if isinstance(form, PairForm) and form.suit_first else RANK_FIRST
    return Choice(f"If {quoted(trial.example)} is {card}", ReadOptions(notation=order))


def _without_a_header(lines: Sequence[str]) -> list[str]:
    """The names of columns such as d1 to d6 could outweigh the cards below them."""
    rows = [line for line in lines if line != lines[0]]
    return rows if any(rows) and _NUMBERED_COLUMNS.search(lines[0][:2000]) else list(lines)


def _excerpt(lines: Sequence[str], most: int) -> list[str]:
    """Stretches from all over the sample, so that a long preamble does not decide."""
    size = sum(map(len, lines)) + len(lines)
    if size <= most:
        return list(lines)
    suits = vocabulary.any_of(
        word for language in vocabulary.languages() for word in language.suit_words
    )
    hint = re.compile(rf"{_SHORT_CARD}|{suits}|[^\0-\u2000]")
    places = defaultdict(list)
    for at, line in enumerate(lines):
        places[line].append(at)
    # Each line counts once, or instructions that every run prints would outweigh the cards.
    hinting = (each for line, each in places.items() if hint.search(line[:500].lower()))
    likely = sorted(each[number % len(each)] for number, each in enumerate(hinting)) or [0]
    stretch, excerpt = most // 4, {}
    for part in (0, 2, 5, 7):
        room, start = stretch, max(likely[len(likely) * part // 8] - 2, 0)
        for at, line in enumerate(lines[start : start + stretch], start):
            clipped = line[:stretch].rpartition(" ")[0] or line[:stretch]
            excerpt[at] = line if len(line) <= 2 * stretch else clipped
            if (room := room - len(line) - 1) <= 0:
                break
    return list(excerpt.values())


def _forms(lines: Sequence[str], order: str | None) -> Iterator[Form]:
    text = "\n".join(lines).lower()
    has_symbols = any(symbol in text for symbol in vocabulary.suit_symbols())
    words = set(_LETTERS.findall(text)) if has_symbols else set()
    orders = [order == SUIT_FIRST] if order else [False, True]
    unspaced = UNSPACED.search(text) is not None
    for language in vocabulary.languages():
        if language.suit_letters or _may_be_in(language, text, words):
            for spaced_letters in (False, True) if language.suit_letters else (False,):
                for suit_first in orders:
                    form = PairForm(
                        language,
                        suit_first=suit_first,
                        spaced_letters=spaced_letters,
                        unspaced=unspaced,
                    )
                    form.learn(lines)
                    yield form
    yield from field_forms(lines)


def _may_be_in(language: Language, text: str, beside_symbols: set[str]) -> bool:
    """Whether the text has one of its suits, or has symbols and a word that English lacks."""
    letters = language.rank_letters.items() - vocabulary.english().rank_letters.items()
    own = {*language.rank_words, *dict(letters), *language.of}
    own -= set(vocabulary.english().small_words)  # The "to" of "changes to ♠" is no Danish two.
    return any(word in text for word in language.suit_words) or not own.isdisjoint(beside_symbols)


def _may_be_other_fields(trial: _Trial, others: Sequence[_Trial]) -> bool:
    """As `Pays 3:2. Moves: "h" to hit` has, or `Player 1: 9 of Hearts` above `Trump: Clubs`."""
    if not isinstance(trial.form, FieldForm):
        return False
    if len(set(trial.cards)) < 2:
        return any(len(set(other.cards)) > 2 for other in others)
    are_named = vocabulary.mentions(" ".join(trial.form.keys), "rank_fields", "suit_fields")
    pairs = (other for other in others if isinstance(other.form, PairForm))
    return not are_named and any(len(other.cards) >= len(trial.cards) for other in pairs)


def _with_few_copies(lines: Sequence[str]) -> Iterator[str]:
    """A title that every run prints must not outweigh the cards."""
    copies = Counter[str]()
    for line in lines:
        copies[line] += 1
        if copies[line] <= 2 + _MOST_OF_ONE_LINE * len(lines):
            yield line


def _try(form: Form, lines: Sequence[str]) -> _Trial:
    lines = list(whole_cards(lines, form.ends_within_a_card))
    scanner = NameScanner(form, lines)
    found = [
        (text, card)
        for split in map(scanner.scan, _with_few_copies(lines))
        for text, card in zip(split.texts, split.cards, strict=True)
    ]
    read = [(text, card) for text, card in found if card >= 0]
    # A card that this reading matched and could not use still shows that cards are meant.
    meant = read or [(text, card) for text, card in found if form.pattern.match(text)]
    # Any phrase between two cards would explain much, as the joint of their inner halves.
    halves = "".join(form.without_own_joint(text) for text, _ in meant)
    covered = len(halves.translate(_WITHOUT_PUNCTUATION))
    if isinstance(form, FieldForm):
        covered *= 4  # Names of fields leave no doubt, even beside a card's code and picture.
    cards = [card for _, card in read]
    # Parts paired the wrong way round give doubled cards, and wider gaps within a card.
    distinct = sum(len(set(cards[at : at + 52])) for at in range(0, len(cards), 52))
    damaged = sum(card == UNREADABLE for _, card in found)
    gaps = sum(len(text) for text, _ in meant) - covered
    learnt = len(form.parts.learnt) if isinstance(form, PairForm) else 0
    merit = (len(read) - damaged, -learnt, -gaps, distinct, covered)
    return _Trial(form, cards, covered, merit, meant[0][0] if meant else "")
