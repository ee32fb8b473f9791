"""`deckcheck grade`."""

import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from deckcheck.cli import options
from deckcheck.cli.console import progress, show
from deckcheck.cli.options import WholeNumber
from deckcheck.cli.program_arguments import TakesProgram
from deckcheck.cli.reading_options import READING_OPTIONS, reading_of, reading_options
from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.remarks import remark
from deckcheck.support.text import command_line

if TYPE_CHECKING:
    from deckcheck.grading.classroom import KitExercise
    from deckcheck.grading.submissions import Submission
    from deckcheck.grading.whole_program import ProgramGrader

_KIT_ONLY = ("shuffles",)
_PROGRAM_ONLY = ("build", "input", "runs", "budget", *READING_OPTIONS)
_FOR_THE_TEACHER = ("jobs", "sandbox", "allow")
_MOST_JOBS = 8
_KIT_SECONDS, _PROGRAM_SECONDS = 5.0, 10.0
_SECONDS = click.FloatRange(0.01, 86400)


def _finite(ctx: click.Context, option: click.Parameter, seconds: float | None) -> float | None:
    return seconds and options.finite(ctx, option, seconds)


@click.command("grade", cls=TakesProgram, short_help="Grade a class's submissions.")
@click.argument("submissions", nargs=-1, required=True, metavar="FOLDER... [-- COMMAND...]")
@click.option("--kit", metavar="KIT", help="A bundled kit's name, or a kit's folder.")
@click.option("--build", metavar="COMMAND", help="A shell command that builds a whole program.")
@options.report_file("csv", "the table as CSV")
@options.html_file
@options.json_file
@click.option(
    "--feedback",
    type=options.OutputFolder(),
    metavar="FOLDER",
    help="Also write a text file for each student.",
)
@click.option(
    "--sandbox", is_flag=True, help="Run under bubblewrap: no network, none of your files."
)
@click.option(
    "--allow",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Let the sandbox read this path too.",
)
@click.option(
    "--timeout",
    type=_SECONDS,
    callback=_finite,
    metavar="SECONDS",
    help="Time for one call, or for a program's silence.  [default: 5 with a kit, or 10]",
)
@click.option(
    "--memory",
    type=WholeNumber(16, 10**6),
    default=512,
    show_default=True,
    metavar="MB",
    help="Memory for one submission.",
)
@click.option(
    "--jobs",
    type=WholeNumber(1, 256),
    help=f"Submissions graded at once.  [default: one for each core, up to {_MOST_JOBS}]",
)
@click.option("--decks", type=WholeNumber(1), help="Full decks on which to judge fairness.")
@click.option(
    "--shuffles",
    type=WholeNumber(3000),
    help="Shuffles of five cards to count; 50,000,000 gives the classic grade.  "
    "[default: 1,000,000]",
)
@click.option("--runs", type=WholeNumber(2), help="Run each program so many times.")
@click.option(
    "--budget",
    type=_SECONDS,
    callback=_finite,
    metavar="SECONDS",
    help="Time for all runs of one program.  [default: 30, and more if that gives too few decks]",
)
@click.option("--input", multiple=True, metavar="TEXT|FILE", help="Answers to a program's prompts.")
@reading_options
@options.rate
@click.pass_context
def command(
    ctx: click.Context,
    /,
    submissions: tuple[str, ...],
    csv_file: Path | None,
    html_file: Path | None,
    json_file: Path | None,
    feedback: Path | None,
    **given: Any,
) -> ExitStatus:
    """Grade each FOLDER or single file, and give a row for each.

    With --kit, a submission is a source file written to the kit's interface. Otherwise it is a
    whole program: COMMAND runs in a copy of it, and what it prints is audited. In --build and
    COMMAND, {file} stands for a submission's only file.
    """
    program = ctx.meta.get("program", [])
    stated = {
        name: value
        for name, value in given.items()
        if ctx.get_parameter_source(name) != ParameterSource.DEFAULT
    }
    _check_options(stated, program)

    from deckcheck.cli.outputs import status_after_writing
    from deckcheck.grading.classroom import KitExercise, grade
    from deckcheck.grading.submissions import find_submissions
    from deckcheck.grading.workspace import Terms
    from deckcheck.reports.grade.feedback import feedback_text
    from deckcheck.reports.grade.spreadsheet import csv_report
    from deckcheck.reports.grade.terminal import grade_lines
    from deckcheck.support.cores import usable_cores

    timeout = given["timeout"] or (_PROGRAM_SECONDS if program else _KIT_SECONDS)
    exercise = _exercise(given, program, timeout)
    wanted = exercise.kit.student_files[0] if isinstance(exercise, KitExercise) else None
    found = find_submissions(submissions, wanted, without=feedback)
    files = _feedback_files(
        feedback, found, {"--csv": csv_file, "--html": html_file, "--json": json_file}
    )
    if not given["sandbox"]:
        remark("The submissions run with your own rights. --sandbox shuts them in.")
    for_students = {name: value for name, value in stated.items() if name not in _FOR_THE_TEACHER}
    with progress("Grading") as advance:
        results = grade(
            found,
            exercise,
            Terms(timeout=timeout, megabytes=given["memory"], rate=given["rate"]),
            jobs=given["jobs"] or min(usable_cores(), _MOST_JOBS),
            sandbox=[path.absolute() for path in given["allow"]] if given["sandbox"] else None,
            command=_as_typed(stated, submissions, program),
            student_command=_as_typed(for_students, ["."], program),
            advance=advance,
        )
    show(grade_lines(results, shutil.get_terminal_size((120, 24)).columns))
    if len(results.rows) > 1 and results.passed < len(results.rows) and not (feedback or html_file):
        remark("For each one's smallest case and fix, add --feedback FOLDER or --html FILE.")
    others = [(csv_file, partial(csv_report, results))]
    others += [
        (files.get(row.submission), partial(feedback_text, results, row)) for row in results.rows
    ]
    return status_after_writing(
        results.status, results, json=json_file, html=html_file, others=others
    )


def _check_options(stated: dict[str, Any], program: list[str]) -> None:
    if ("kit" in stated) == bool(program):
        from deckcheck.grading.kit import bundled_kits

        kits = ", ".join(bundled_kits())
        raise click.UsageError(f"expected either --kit ({kits}, or a folder) or -- COMMAND")
    misplaced, fitting = (_KIT_ONLY, "--kit") if program else (_PROGRAM_ONLY, "-- COMMAND")
    for name in misplaced:
        if name in stated:
            raise click.UsageError(f"{_flag(name)} goes only with {fitting}")
    if "allow" in stated and "sandbox" not in stated:
        raise click.UsageError("--allow goes only with --sandbox")


def _exercise(
    given: dict[str, Any], program: list[str], timeout: float
) -> "KitExercise | ProgramGrader":
    from deckcheck.audit.programs.answers import answers_from
    from deckcheck.audit.programs.program import Limits
    from deckcheck.grading.classroom import KitExercise
    from deckcheck.grading.kit import find_kit
    from deckcheck.grading.whole_program import ProgramGrader

    if not program:
        return KitExercise(find_kit(given["kit"]), given["decks"], given["shuffles"])
    return ProgramGrader(
        build=given["build"],
        arguments=tuple(program),
        input=answers_from(given["input"]),
        limits=Limits(
            runs=given["runs"], decks=given["decks"], seconds=given["budget"], timeout=timeout
        ),
        reading=reading_of(given),
    )


def _feedback_files(
    folder: Path | None, submissions: Sequence["Submission"], reports: dict[str, Path | None]
) -> dict[str, Path]:
    """By submission. What could not be written is refused before any work is done."""
    from deckcheck.reports.grade.feedback import feedback_file_names, is_feedback
    from deckcheck.subjects.overwriting import same_file
    from deckcheck.support.files import check_writable

    if folder is None:
        return {}
    for submission in submissions:
        if folder.resolve().is_relative_to(submission.path.resolve()):
            raise CannotCheck(f"--feedback {folder}: it is inside the submission {submission.path}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotCheck(f"--feedback {folder}: cannot be made: {error.strerror}") from None
    names = [submission.name for submission in submissions]
    files = [folder / name for name in feedback_file_names(names)]
    for file in files:
        check_writable(file)
        if file.exists() and not is_feedback(file):
            raise CannotCheck(f"--feedback: it would replace {file}, which is not earlier feedback")
        for option, report in reports.items():
            if report and same_file(file, report):
                raise CannotCheck(f"--feedback: {file} is also named for {option}")
    return dict(zip(names, files, strict=True))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _as_typed(stated: dict[str, Any], submissions: Sequence[str], program: list[str]) -> str:
    def words() -> Iterator[str]:
        for name, value in stated.items():
            for each in value if isinstance(value, tuple) else (value,):
                yield from (_flag(name),) if each is True else (_flag(name), str(each))

    rest = ["--", *program] if program else []
    return command_line(["deckcheck", "grade", *words(), *submissions, *rest])
