"""A run as JUnit XML. It holds a failure or an error exactly when the run's status is not 0."""

from deckcheck.reports.junit import JUnitCase, JUnitSuite, junit_xml
from deckcheck.reports.run.evidence_text import evidence_text, short_reason
from deckcheck.reports.run.repeating import portable_repeat
from deckcheck.reports.run.settings import settings_of
from deckcheck.reports.run.summary import INCOMPLETE, verdict_line
from deckcheck.results.run import Cell, Column, RunResults
from deckcheck.support.errors import ExitStatus


def junit_report(results: RunResults) -> str:
    suites = [_suite(results, column) for column in results.columns]
    if cases := _cases_of_the_whole_run(results):
        suites.append(JUnitSuite("deckcheck", cases))
    return junit_xml(suites)


def _suite(results: RunResults, column: Column) -> JUnitSuite:
    cases = [_case(results, cell) for cell in column.cells]
    if column.not_run:
        reason = f"not run: {column.not_run}"
        cases.insert(0, JUnitCase("toolchain", "error" if column.required else "skipped", reason))
    facts = {"deckcheck": results.deckcheck, "command": results.command, **settings_of(results)}
    return JUnitSuite(column.name, cases, facts | column.toolchain)


def _case(results: RunResults, cell: Cell) -> JUnitCase:
    if cell.status == "pass":
        return JUnitCase(cell.name)
    reason = short_reason(cell)
    if cell.status != "fail":
        return JUnitCase(
            cell.name, "skipped", f"{cell.status}: {reason}" if reason else cell.status
        )
    details = evidence_text(results, cell)
    if cell.failure and (command := portable_repeat(cell.failure)):
        details += f"\n\nTo see it again:\n{command}"
    return JUnitCase(
        cell.name,
        "failure",
        f"follows from {cell.follows_from}" if cell.follows_from else reason,
        details=details,
        kind=cell.failure.kind if cell.failure else "fail",
    )


def _cases_of_the_whole_run(results: RunResults) -> list[JUnitCase]:
    """Problems that belong to no port. JUnit has no place for them but a test case."""
    cases = [
        JUnitCase(f"problem {number}", "failure", problem)
        for number, problem in enumerate(results.problems, 1)
    ]
    has_error = any(column.not_run and column.required for column in results.columns)
    if not results.complete:
        cases.append(JUnitCase("complete", "error", INCOMPLETE))
    elif results.exit_status == ExitStatus.NOT_CHECKED and not has_error:
        cases.append(JUnitCase("ports compared", "error", verdict_line(results)))
    return cases
