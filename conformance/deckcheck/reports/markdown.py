"""Pieces of GitHub-flavoured Markdown in which outside text stays text.

Such text goes into code spans and fences. Escapes would not do: GitHub makes links of addresses
and mentions after it has undone them.
"""

import re
from collections.abc import Iterable, Sequence

from deckcheck.support.text import clip, printable

LONGEST_LINE = 600
# GitHub drops a summary of more than 1 MiB, and a job may add to it.
_MOST_BYTES = 400_000
_HARMLESS_WORD = re.compile(r'[("]?([A-Za-z]+([-\'][A-Za-z]+)*|[0-9]+([.,][0-9]+)*%?)[)"]?[,.;:]?')


def document(blocks: Iterable[str]) -> str:
    """As many whole blocks as fit in a CI summary."""
    kept: list[str] = []
    room = _MOST_BYTES
    for block in blocks:
        room -= len(f"{block}\n\n".encode())
        if room < 0:
            kept.append("**The rest is left out for its length.** The HTML report has it all.")
            break
        kept.append(block)
    return "\n\n".join(kept) + "\n"


def words(text: str) -> str:
    """Outside text for the middle of a line: any word that could be markup becomes code."""
    return " ".join(map(_word, printable(clip(text, LONGEST_LINE)).split()))


def _word(word: str) -> str:
    if _HARMLESS_WORD.fullmatch(word):
        return word
    return code(word[:-1]) + word[-1] if len(word) > 1 and word[-1] in ",.;" else code(word)


def code(text: str) -> str:
    text = _inert(clip(text, LONGEST_LINE)).replace("\n", "\\n")
    ticks = _more_backticks_than(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text or not text else f"`{text}`"


def table_code(text: str) -> str:
    # A pipe ends a table's cell even inside a code span.
    return code(text.replace("|", "\\x7c"))


def table(rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def fenced(text: str, language: str = "text") -> str:
    text = _inert(text)
    fence = _more_backticks_than(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def folded(title: str, *blocks: str) -> str:
    """The title must be our own text."""
    return "\n\n".join([f"<details><summary>{title}</summary>", *blocks, "</details>"])


def _inert(text: str) -> str:
    # GitHub counts at most 80 backticks in a span, so a long run could not be fenced in.
    return re.sub("`{20,}", lambda run: "\\x60" * len(run[0]), printable(text))


def _more_backticks_than(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
