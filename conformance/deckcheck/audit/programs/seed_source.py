"""Finding out where a program's seed comes from, by changing one thing at a time."""

import os
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from deckcheck.audit.programs.clock import Control, Lever, NoControl, build_library
from deckcheck.audit.programs.program import Program, ProgramFailed, Variables
from deckcheck.audit.programs.repeats import RunRepeats
from deckcheck.audit.programs.series import Job, Series, first_deals
from deckcheck.results.audit import SeedKind

_KIND_MOVED_BY: dict[Lever, SeedKind] = {
    Lever.CLOCK: "clock",
    Lever.FIRST_SEED: "never seeded",
    Lever.OWN_SEED: "fixed",
}
_SETTINGS_TRIED = 3
_A_TICK_OF_THE_CLOCK = 1.05
_HEADER_BYTES = 4096


@dataclass(frozen=True)
class SeedSource:
    kind: SeedKind | None
    control: Control | None = None
    """Gives each run a seed of its own. It has been seen to work."""
    why_no_control: str | None = None
    fine_clock: bool = False
    """The seed changes within a second."""


def find_source(job: Job, series: Series, repeats: RunRepeats, *, may_vary: bool) -> SeedSource:
    if job.program.arguments_of_run:
        return SeedSource("ignored" if repeats.all_alike else "few values")
    reason = None
    try:
        if not may_vary:
            raise NoControl("--no-vary-clock was given")
        if source := _source_under_control(job, series):
            return source
    except NoControl as error:
        reason = str(error)
    if not repeats.too_many:
        return SeedSource(None, why_no_control=reason)
    kind = _kind_of_repeats(job, series, repeats)
    return SeedSource(kind, why_no_control=reason or _why_beyond_reach(job.program, kind))


def _source_under_control(job: Job, series: Series) -> SeedSource | None:
    """A control works if each setting always gives one deal, and another setting another."""
    library = build_library()
    for lever in Lever:
        control = Control(library, lever, job.program)
        settings = [control.variables(run) for run in range(1, _SETTINGS_TRIED + 1)]
        *deals, nearby = _deals_under(
            job, series, [*settings, *settings, control.in_the_same_second()]
        )
        once, again = deals[:_SETTINGS_TRIED], deals[_SETTINGS_TRIED:]
        if once != again:
            return None
        if any(deal != once[0] for deal in once):
            return SeedSource(_KIND_MOVED_BY[lever], control, fine_clock=nearby != once[0])
    return None


def _deals_under(job: Job, series: Series, settings: list[Variables]) -> list[Sequence[int]]:
    try:
        deals = first_deals(job, series, len(settings), lambda run: settings[run - 1])
    except ProgramFailed as failure:
        raise NoControl(f"with its clock or seed set, the program {failure.what}") from None
    if len(deals) < len(settings):
        raise NoControl("the time ran out (--budget allows more)")
    return deals


def apparent_kind(repeats: RunRepeats) -> SeedKind | None:
    """What too many repeats suggest by themselves. None if every run dealt alike."""
    if repeats.all_alike:
        return None
    return "clock" if repeats.clustered else "few values"


def _kind_of_repeats(job: Job, series: Series, repeats: RunRepeats) -> SeedKind | None:
    """Without control, only waiting tells a fixed seed from the clock."""
    if kind := apparent_kind(repeats):
        return kind

    def wait_before_the_second(run: int) -> Variables:
        if run == 2:
            time.sleep(_A_TICK_OF_THE_CLOCK)
        return {}

    deals = first_deals(job, series, 2, wait_before_the_second, alone=True)
    if len(deals) < 2:
        return None
    return "fixed" if deals[0] == deals[1] else "clock"


def _why_beyond_reach(program: Program, kind: SeedKind | None) -> str:
    if _is_static(program):
        return "the program is statically linked"
    if kind == "fixed":
        return "the program's generator is not the C library's"
    return "setting the clock alone does not decide the deal"


def _is_static(program: Program) -> bool:
    """A dynamically linked program names its loader near its beginning."""
    name = program.arguments[0]
    path = Path(program.folder or "", name) if os.sep in name else shutil.which(name)
    try:
        with Path(path or name).open("rb") as file:
            header = file.read(_HEADER_BYTES)
    except OSError:
        return False
    return header.startswith(b"\x7fELF") and b"/ld-" not in header
