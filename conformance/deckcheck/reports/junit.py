"""JUnit XML, in the form that GitLab shows and that the Jenkins xUnit schema accepts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from deckcheck.support.text import clip, printable

_LONGEST_MESSAGE = 500


@dataclass(frozen=True)
class JUnitCase:
    name: str
    outcome: Literal["pass", "failure", "error", "skipped"] = "pass"
    reason: str = ""
    details: str = ""
    """More about the outcome, on any number of lines."""
    kind: str = ""
    """The `type` of a failure or an error."""


@dataclass(frozen=True)
class JUnitSuite:
    name: str
    cases: Sequence[JUnitCase]
    properties: Mapping[str, str] = field(default_factory=dict)


def junit_xml(suites: Iterable[JUnitSuite]) -> str:
    root = Element("testsuites", name="deckcheck")
    for suite in suites:
        _add_suite(root, suite)
    # The xUnit schema refuses `skipped` here.
    _count(root, tests="testcase", failures="failure", errors="error")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_suite(root: Element, suite: JUnitSuite) -> None:
    element = _add(root, "testsuite", name=suite.name)
    if suite.properties:
        properties = _add(element, "properties")
        for name, value in suite.properties.items():
            _add(properties, "property", name=name, value=value)
    for case in suite.cases:
        test = _add(element, "testcase", classname=suite.name, name=case.name)
        if case.outcome != "pass":
            _add_outcome(test, case)
    _count(element, tests="testcase", failures="failure", errors="error", skipped="skipped")


def _add_outcome(test: Element, case: JUnitCase) -> None:
    reason = case.reason or case.outcome
    outcome = _add(test, case.outcome, message=clip(reason, _LONGEST_MESSAGE))
    if case.kind:
        outcome.set("type", printable(case.kind))
    # GitLab shows the element's text and ignores its `message`.
    text = case.details if reason in case.details else f"{reason}\n{case.details}"
    outcome.text = printable(text.rstrip("\n"))


def _count(group: Element, **tags: str) -> None:
    for attribute, tag in tags.items():
        group.set(attribute, str(len(group.findall(f".//{tag}"))))


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    return SubElement(parent, tag, {key: printable(text) for key, text in attributes.items()})
