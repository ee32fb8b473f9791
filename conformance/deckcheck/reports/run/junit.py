"""A run as JUnit XML. It holds a failure or an error exactly when the run's status is not 0."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from deckcheck.reports.run.evidence_text import evidence_text, short_reason
from deckcheck.reports.run.facts import INCOMPLETE, settings_of
from deckcheck.reports.run.summary import verdict_line
from deckcheck.results.run import Cell, Column, RunResults
from deckcheck.support.errors import ExitStatus
from deckcheck.support.text import clip, printable

_LONGEST_MESSAGE = 500


def junit_report(results: RunResults) -> str:
    root = Element("testsuites", name="deckcheck")
    for column in results.columns:
        _add_column(root, results, column)
    _add_the_run_itself(root, results)
    for group in (root, *root):
        group.set("tests", str(len(group.findall(".//testcase"))))
        for total, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            group.set(total, str(len(group.findall(f".//{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_column(root: Element, results: RunResults, column: Column) -> None:
    suite = _add(root, "testsuite", name=column.name)
    properties = _add(suite, "properties")
    facts = {"deckcheck": results.deckcheck, "command": results.command, **settings_of(results)}
    for name, value in (*facts.items(), *column.toolchain.items()):
        _add(properties, "property", name=name, value=value)
    if column.not_run:
        case = _add(suite, "testcase", classname=column.name, name="toolchain")
        _add(case, "error" if column.required else "skipped", message=f"not run: {column.not_run}")
    for cell in column.cells:
        _add_outcome(_add(suite, "testcase", classname=column.name, name=cell.name), results, cell)


def _add_outcome(case: Element, results: RunResults, cell: Cell) -> None:
    reason = short_reason(cell)
    if cell.status == "fail":
        message = f"follows from {cell.follows_from}" if cell.follows_from else reason
        kind = cell.failure.kind if cell.failure else "fail"
        failure = _add(case, "failure", message=message or "fail", type=kind)
        failure.text = printable(evidence_text(results, cell))
    elif cell.status != "pass":
        _add(case, "skipped", message=f"{cell.status}: {reason}" if reason else cell.status)


def _add_the_run_itself(root: Element, results: RunResults) -> None:
    """What is wrong with no one port. JUnit has no place for it but a test case."""
    outcomes = [
        (f"problem {number}", "failure", problem)
        for number, problem in enumerate(results.problems, 1)
    ]
    if not results.complete:
        outcomes.append(("complete", "error", INCOMPLETE))
    elif results.exit_status == ExitStatus.NOT_CHECKED and root.find(".//error") is None:
        outcomes.append(("ports compared", "error", verdict_line(results)))
    if outcomes:
        suite = _add(root, "testsuite", name="deckcheck")
        for name, tag, message in outcomes:
            case = _add(suite, "testcase", classname="deckcheck", name=name)
            _add(case, tag, message=message).text = printable(message)


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    if "message" in attributes:
        attributes["message"] = clip(attributes["message"], _LONGEST_MESSAGE)
    return SubElement(parent, tag, {key: printable(text) for key, text in attributes.items()})
