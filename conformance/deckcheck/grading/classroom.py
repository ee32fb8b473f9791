"""Grading all the submissions: the one function that the command calls."""

import dataclasses
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from deckcheck import __version__
from deckcheck.audit.programs import clock
from deckcheck.grading.kit import Kit
from deckcheck.grading.sandbox import installation_of, open_sandbox
from deckcheck.grading.submissions import Submission
from deckcheck.grading.whole_program import ProgramGrader
from deckcheck.grading.with_kit import KitGrader, prepare
from deckcheck.grading.workers import Grader, Pool
from deckcheck.grading.workspace import Terms
from deckcheck.results.grade import GradeResults
from deckcheck.support.activities import Advance
from deckcheck.support.cache import cache_folder
from deckcheck.support.errors import CannotCheck


@dataclass(frozen=True)
class KitExercise:
    kit: Kit
    decks: int | None = None
    shuffles: int | None = None


def grade(
    submissions: Sequence[Submission],
    exercise: KitExercise | ProgramGrader,
    terms: Terms,
    *,
    jobs: int,
    sandbox: Sequence[Path] | None,
    command: str,
    student_command: str,
    advance: Advance,
) -> GradeResults:
    """`sandbox` is None for none, or else the further paths that can be read in it.

    After Ctrl-C, the results hold the rows that were finished.
    """
    cache = cache_folder("grading")
    with tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        grader: Grader
        if isinstance(exercise, KitExercise):
            _refuse_inside_kit(submissions, exercise.kit)
            build = prepare(exercise.kit, scratch / "kit")
            grader = KitGrader(exercise.kit, build, exercise.decks, exercise.shuffles)
            kit, versions = exercise.kit.port.name, build.toolchain.versions
            programs = [tool.command[0] for tool in build.toolchain.found.values()]
            needed = [exercise.kit.port.folder]
        else:
            grader, kit, versions = exercise, None, {}
            programs, needed = _programs_of(exercise), [clock.library_folder()]
        if sandbox is not None:
            needed += [path for program in programs for path in installation_of(program)]
            hidden = [cache, Path.home(), *(submission.path for submission in submissions)]
            opened = open_sandbox(scratch, shown=[*needed, *sandbox], hidden=hidden)
            terms = dataclasses.replace(terms, sandbox=opened)
        pool = Pool(grader, terms, scratch)

        def tick() -> None:
            done, total = len(pool.rows), len(submissions)
            advance(done / total, f"{done:,} of {total:,}")

        try:
            pool.run(submissions, jobs, tick)
        except KeyboardInterrupt:
            if not pool.rows:
                raise
    return GradeResults(
        deckcheck=__version__,
        command=command,
        student_command=student_command,
        complete=len(pool.rows) == len(submissions),
        kit=kit,
        sandbox=sandbox is not None,
        toolchain=versions,
        checks=grader.checks,
        rows=tuple(pool.rows[place] for place in sorted(pool.rows)),
        not_graded=tuple(s.name for place, s in enumerate(submissions) if place not in pool.rows),
    )


def _refuse_inside_kit(submissions: Sequence[Submission], kit: Kit) -> None:
    for submission in submissions:
        if submission.path.resolve().is_relative_to(kit.port.folder):
            raise CannotCheck(
                f"{submission.path} is inside the kit's folder, which is copied for every "
                "submission; give the kit a folder of its own"
            )


def _programs_of(grader: ProgramGrader) -> list[str]:
    """The installed programs that the commands start with. A missing one is no student's fault."""
    runner = grader.arguments[0]
    found = shutil.which(runner)
    if Path(runner).name == runner and "{" not in runner and not found:
        raise CannotCheck(
            f"{runner} is not installed. For a program in each submission, write ./{runner}"
        )
    builder = shutil.which(next(iter((grader.build or "").split()), ""))
    return [path for path in (found, builder) if path and Path(path).is_absolute()]
