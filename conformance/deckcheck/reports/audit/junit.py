"""An audit as JUnit XML. It holds a failure or an error exactly when the status is not 0."""

from deckcheck.reports.audit import summary
from deckcheck.reports.junit import JUnitCase, JUnitSuite, junit_xml
from deckcheck.results.audit import AuditResults


def audit_junit(results: AuditResults) -> str:
    cases = [
        JUnitCase(part.topic, part.outcome, part.lines[0].partition("\n")[0], "\n".join(part.lines))
        for part in summary.parts(results)
    ]
    if not results.complete:
        cases.append(JUnitCase("complete", "error", "The audit was interrupted."))
    properties = {"command": results.command, "decks": str(results.read.decks)}
    return junit_xml([JUnitSuite(f"audit of {results.subject}", cases, properties)])
