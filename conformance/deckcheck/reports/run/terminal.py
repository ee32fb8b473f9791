"""A run as the terminal shows it: one screen when all is well."""

from collections import defaultdict
from collections.abc import Sequence

from deckcheck.reports.failure_text import WIDTH, failure_lines
from deckcheck.reports.run.summary import rows, verdict_line
from deckcheck.results.run import Cell, Column, RunResults, cell_name
from deckcheck.support.text import clip, counted, one_line, printable, wrapped

_WORDS = {
    "pass": "pass",
    "fail": "FAIL",
    "known failure": "known",
    "not claimed": "-",
    "not run": "not run",
}
_COLOURS = {"pass": "32", "FAIL": "1;31", "known": "33", "not run": "36"}
_SHUFFLES = (None, "standard", "classic")
_WIDEST_TABLE = 100
_ROOTS_IN_FULL = 3


def run_report(results: RunResults, *, verbose: bool = False, colour: bool = False) -> str:
    """Safe to print: the only escape sequences in it are our own colours."""
    alone = results.columns[0] if len(results.columns) == 1 else None
    guide_only = alone is not None and next_step(alone) is not None and not verbose
    sections = [] if guide_only else [*_matrix(results, verbose, colour), _samples(results)]
    sections += [_known_failures(results, verbose), _not_run(results)]
    for column in results.columns:
        sections += _failures(results, column, verbose)
    sections.append([line for problem in results.problems for line in _wrap(problem)])
    sections.append([printable(verdict_line(results))])
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _wrap(text: str, indent: str = "") -> list[str]:
    return wrapped(one_line(text), WIDTH, indent, indent + "  ")


def _matrix(results: RunResults, verbose: bool, colour: bool) -> list[list[str]]:
    table = _table(results, fold=not verbose)
    label_width = max(len(label) for label, _ in [("", ()), *table])
    heads = [_head(one_line(column.name), len(results.columns)) for column in results.columns]
    widths = [
        max(*map(len, head), *(len(words[index]) for _, words in table))
        for index, head in enumerate(heads)
    ]

    def line(label: str, words: Sequence[str], shown: list[int], paint: bool) -> str:
        padded = (_paint(words[i], paint) + " " * (widths[i] - len(words[i])) for i in shown)
        return " ".join([label.ljust(label_width + 1), *padded]).rstrip()

    parts: list[list[int]] = [[]]
    for index, width in enumerate(widths):
        if (
            parts[-1]
            and label_width + width + sum(widths[i] + 1 for i in parts[-1]) > _WIDEST_TABLE
        ):
            parts.append([])
        parts[-1].append(index)
    tables = [
        [text for n in (0, 1) if (text := line("", [head[n] for head in heads], shown, False))]
        + [line(label, words, shown, colour) for label, words in table]
        for shown in parts
    ]
    legend = {"known": "known: a known failure", "-": "-: not claimed"}
    notes = [note for word, note in legend.items() if any(word in words for _, words in table)]
    notes += ["-v lists each requirement"] * any("*" in label for label, _ in table)
    tables[-1] += [f"({'; '.join(notes)})"] * bool(notes)
    return tables


def _head(name: str, columns: int) -> tuple[str, str]:
    """A long name takes two lines, so that many columns fit."""
    for mark in "@-":
        first, found, rest = name.partition(mark)
        if found and columns > 4:
            return (first, mark + rest) if mark == "@" else (first + mark, rest)
    return "", name


def _paint(word: str, colour: bool) -> str:
    return f"\x1b[{_COLOURS[word]}m{word}\x1b[0m" if colour and word in _COLOURS else word


def _table(results: RunResults, *, fold: bool) -> list[tuple[str, tuple[str, ...]]]:
    """Labelled rows. Those of one group and shuffle that read alike are folded into one."""
    statuses = {
        (column.name, cell.requirement, cell.shuffle): _WORDS[cell.status]
        for column, cell in results.cells()
    }
    alike: dict[tuple[str, str | None, tuple[str, ...], str], list[str]] = defaultdict(list)
    for requirement, shuffle in rows(results):
        words = tuple(statuses.get((c.name, requirement, shuffle), "") for c in results.columns)
        if fold and set(words) == {"-"} and any(column.compared for column in results.columns):
            continue
        # A failing row keeps its own name.
        own = requirement if not fold or "FAIL" in words else ""
        alike[requirement.split(".")[0], shuffle, words, own].append(requirement)
    groups = [(group, shuffle) for group, shuffle, *_ in alike]
    order = list(dict.fromkeys(group for group, _ in groups))

    def label(group: str, shuffle: str | None, members: list[str]) -> str:
        is_part = groups.count((group, shuffle)) > 1
        name = members[0] if len(members) == 1 else "other " * is_part + f"{group}.*"
        return one_line(cell_name(name, shuffle))

    return [
        (label(group, shuffle, members), words)
        for (group, shuffle, words, _), members in sorted(
            alike.items(),
            key=lambda row: (order.index(row[0][0]), _SHUFFLES.index(row[0][1]), len(row[1]) > 1),
        )
    ]


def _samples(results: RunResults) -> list[str]:
    lines: list[str] = []
    sampled = [(one_line(c.name), c.sample) for c in results.columns if c.sample]
    width = max((len(name) for name, _ in sampled), default=0)
    for deal in dict.fromkeys((sample.seed, sample.shuffle) for _, sample in sampled):
        lines.append(
            one_line("Seed {}, {} shuffle, as read and as each port spells it:".format(*deal))
        )
        lines += [
            f"  {name:{width}}  {one_line(' '.join(sample.cards)) or 'unreadable':8}  "
            + clip(one_line(sample.native), 60).rstrip()
            for name, sample in sampled
            if (sample.seed, sample.shuffle) == deal
        ]
    return lines


def _known_failures(results: RunResults, verbose: bool) -> list[str]:
    lines = []
    for column in results.columns:
        known = column.with_status("known failure")
        # The matrix names each of a port's known failures, so one reason may stand for them.
        for cell in known if verbose or len(results.columns) == 1 else known[-1:]:
            lines += _wrap(f"{column.name}, {cell.name}: {cell.reason}", "  ")
            if verbose and cell.failure:
                lines += _wrap(f"Seen: {cell.failure.message}", "    ")
    return ["Known failures:", *lines] if lines else []


def _not_run(results: RunResults) -> list[str]:
    lines = []
    for column in results.columns:
        if column.not_run:
            lines.append(one_line(f"  {column.name}: {column.not_run}"))
        elif next_step(column) is None:
            by_reason = defaultdict(list)
            for cell in column.with_status("not run"):
                by_reason[cell.reason].append(cell)
            for reason, cells in by_reason.items():
                what = cells[0].name if len(cells) == 1 else counted(len(cells), "cell")
                so_far = sum(cell.comparisons for cell in cells)
                passed = f", after {counted(so_far, 'comparison')}" if so_far else ""
                lines += _wrap(f"{column.name}, {what}: {reason}{passed}", "  ")
    return ["Not run:", *lines] if lines else []


def next_step(column: Column) -> Cell | None:
    """The first failure of a port that is not finished: it does not start, or lacks a request."""
    failures = [cell for cell in column.with_status("fail") if cell.failure]
    lacking = any(cell.failure and cell.failure.kind == "unsupported" for cell in failures)
    starts = not failures or failures[0].requirement != "protocol.hello"
    return failures[0] if lacking or not starts else None


def _failures(results: RunResults, column: Column, verbose: bool) -> list[list[str]]:
    failures = column.with_status("fail")
    if (step := next_step(column)) and not verbose:
        claimed = [cell for cell in column.cells if cell.status != "not claimed"]
        place = claimed.index(step)
        later = sum(cell.status in ("fail", "not run") for cell in claimed[place + 1 :])
        lines = _in_full(results, column, step)
        lines.insert(1, f"  This is the next step: number {place + 1} of {len(claimed)}.")
        requests = results.requirements[step.requirement].requests
        if step.failure and step.failure.kind == "unsupported" and step.failure.request:
            verb = step.failure.request.split(" ")[0]
            requests = requests if any(name.startswith(verb) for name in requests) else (verb,)
        if requests:
            names = ", ".join(f"`{request}`" for request in requests)
            lines += _wrap(f"spec/protocol.md describes {names}.", "  ")
        lines += [f"  Later steps still to do: {later} (-v shows them)."] * bool(later)
        return [lines]
    roots = [cell for cell in failures if not cell.follows_from]
    shown = roots if verbose else roots[:_ROOTS_IN_FULL]
    sections = []
    for root in shown:
        following = [cell for cell in failures if cell.follows_from == root.name]
        lines = _in_full(results, column, root)
        if verbose:
            for cell in following:
                lines += _wrap(
                    f"Follows: {cell.name}: {cell.failure and cell.failure.message}", "  "
                )
        elif following:
            lines += _wrap(f"These follow from it: {_names(following)}.", "  ")
            lines += _effect_on_cards(following)
        sections.append(lines)
    if rest := roots[len(shown) :]:
        sections.append(_wrap(f"{column.name} also fails {_names(rest)} (-v shows them)."))
    return sections


def _effect_on_cards(cells: Sequence[Cell]) -> list[str]:
    """What a fault in an inner layer does to a deal."""
    for cell in cells:
        if (failure := cell.failure) and failure.seed and failure.first_difference is not None:
            return _wrap(f"In {cell.name}, seed {failure.seed}: {failure.message}.", "  ")
    return []


def _names(cells: Sequence[Cell]) -> str:
    names = list(dict.fromkeys(cell.requirement for cell in cells))
    return ", ".join(names[:6]) + (f" and {len(names) - 6} more" if len(names) > 6 else "")


def _in_full(results: RunResults, column: Column, cell: Cell) -> list[str]:
    note = results.requirements[cell.requirement]
    return [
        one_line(f"FAIL {column.name}: {cell.name}, layer: {note.layer}"),
        *_wrap(f"The spec: {note.text}", "  "),
        *(failure_lines(cell.failure) if cell.failure else ()),
    ]
