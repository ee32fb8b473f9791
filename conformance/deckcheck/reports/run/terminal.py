"""A run as the terminal shows it: one screen when all is well."""

from collections import defaultdict
from collections.abc import Sequence

from deckcheck.reports.failure_text import WIDTH, failure_lines
from deckcheck.reports.run.diff import RunDiff
from deckcheck.reports.run.diff_text import diff_lines
from deckcheck.reports.run.evidence_text import short_reason
from deckcheck.reports.run.failures import CHECK_AGAIN, FailureGroup, all_groups, leading_groups
from deckcheck.reports.run.matrix_text import matrix_tables
from deckcheck.reports.run.summary import unclaimed_by_reason, verdict_line
from deckcheck.results.run import Cell, Column, RunResults
from deckcheck.support.text import clip, counted, one_line, printable, wrapped

_FAILURES_IN_FULL = 3
_NAMES_SHOWN = 6
_REASONS_SHOWN = 4
_LONGEST_SAMPLE = 60
_LONGEST_BRIEF_REASON = 200


def run_report(
    results: RunResults, diff: RunDiff | None = None, *, verbose: bool = False, colour: bool = False
) -> str:
    """Safe to print: the only escape sequences in it are our own colours."""
    sections = []
    only_port_is_unfinished = len(results.columns) == 1 and next_step(results.columns[0])
    if verbose or not only_port_is_unfinished:
        sections += [
            *matrix_tables(results, verbose=verbose, colour=colour),
            _not_claimed(results, verbose),
            _samples(results),
        ]
    sections += [_known_failures(results, verbose), _not_run(results)]
    for column in results.columns:
        sections += _failures(results, column, verbose)
    sections.append([line for problem in results.problems for line in _wrap(problem)])
    if diff:
        sections.append(["Changes since the baseline:", *map(one_line, diff_lines(diff))])
    sections.append([printable(verdict_line(results))])
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _wrap(text: str, indent: str = "") -> list[str]:
    return wrapped(one_line(text), WIDTH, indent, indent + "  ")


def _not_claimed(results: RunResults, verbose: bool) -> list[str]:
    """Passes say little without what was left out. Among many ports, -v asks for this."""
    reasons = unclaimed_by_reason(results)
    if not reasons or (len(results.columns) > 1 and not verbose):
        return []
    total = sum(len(names) for _, names in reasons)
    lines = [f"Not claimed, so not checked: {counted(total, 'row')}"]
    shown = reasons if verbose else reasons[:_REASONS_SHOWN]
    for reason, names in shown:
        what = names[0] if len(names) == 1 else counted(len(names), "row")
        lines += _wrap(f"{what}: {reason}", "  ")
    if rest := sum(len(names) for _, names in reasons[len(shown) :]):
        lines.append(f"  {rest} more for other reasons (-v shows them)")
    return lines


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
            + clip(one_line(sample.native), _LONGEST_SAMPLE).rstrip()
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
    if verbose:
        return [_every_detail(results, column, group) for group in all_groups(column)]
    if step := next_step(column):
        return [_guide_to(results, column, step)]
    groups = leading_groups(column)
    sections = [_main_details(results, column, group) for group in groups[:_FAILURES_IN_FULL]]
    if rest := [
        cell
        for group in groups[_FAILURES_IN_FULL:]
        for cell in (group.cell, *group.cells_to_check_again())
    ]:
        sections.append(_wrap(f"{column.name} also fails {_names(rest)} (-v shows them)."))
    return sections


def _guide_to(results: RunResults, column: Column, step: Cell) -> list[str]:
    claimed = [cell for cell in column.cells if cell.status != "not claimed"]
    place = claimed.index(step)
    lines = _in_full(results, column, step)
    lines.insert(1, f"  This is the next step: number {place + 1} of {len(claimed)}.")
    requests = results.requirements[step.requirement].requests
    if step.failure and step.failure.kind == "unsupported" and step.failure.request:
        verb = step.failure.request.split(" ")[0]
        requests = requests if any(name.startswith(verb) for name in requests) else (verb,)
    if requests:
        names = ", ".join(f"`{request}`" for request in requests)
        lines += _wrap(f"spec/protocol.md describes {names}.", "  ")
    if later := sum(cell.status in ("fail", "not run") for cell in claimed[place + 1 :]):
        lines.append(f"  Later steps still to do: {later} (-v shows them).")
    return lines


def _main_details(results: RunResults, column: Column, group: FailureGroup) -> list[str]:
    lines = _in_full(results, column, group.cell)
    if followers := [cell for cell in group.followers if cell.status == "fail"]:
        lines += _wrap(f"These follow from it: {_names(followers)}.", "  ")
        lines += _effect_on_cards(followers)
    if cells := group.cells_to_check_again():
        lines.append(f"  {CHECK_AGAIN}:")
        for cell in cells[:_NAMES_SHOWN]:
            lines += _wrap(
                f"{cell.name}: {clip(short_reason(cell), _LONGEST_BRIEF_REASON)}", "    "
            )
        if rest := cells[_NAMES_SHOWN:]:
            lines += _wrap(f"also {_names(rest)} (-v shows them)", "    ")
    return lines


def _every_detail(results: RunResults, column: Column, group: FailureGroup) -> list[str]:
    lines = _in_full(results, column, group.cell)
    if earlier := group.cell.check_after:
        lines += _wrap(f"Check this again after fixing {earlier}, which may be the cause.", "  ")
    for cell in group.followers:
        if cell.status == "fail":
            lines += _wrap(f"Follows: {cell.name}: {short_reason(cell)}", "  ")
    return lines


def _effect_on_cards(cells: Sequence[Cell]) -> list[str]:
    """What a fault in an inner layer does to a deal."""
    for cell in cells:
        if (failure := cell.failure) and failure.seed and failure.first_difference is not None:
            return _wrap(f"In {cell.name}, seed {failure.seed}: {failure.message}.", "  ")
    return []


def _names(cells: Sequence[Cell]) -> str:
    names = list(dict.fromkeys(cell.requirement for cell in cells))
    shown, more = ", ".join(names[:_NAMES_SHOWN]), len(names) - _NAMES_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown


def _in_full(results: RunResults, column: Column, cell: Cell) -> list[str]:
    note = results.requirements[cell.requirement]
    return [
        one_line(f"FAIL {column.name}: {cell.name}, layer: {note.layer}"),
        *_wrap(f"The spec: {note.text}", "  "),
        *(failure_lines(cell.failure) if cell.failure else ()),
    ]
