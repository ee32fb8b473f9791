"""Write the JSON Schemas in spec/schemas from the records of results.

Usage: tox -e tool -- tools/write_schemas.py
"""

import inspect
import json
from pathlib import Path
from typing import Any

import msgspec

from deckcheck.reports.json_file import REQUIRED_SETTINGS
from deckcheck.results.audit import AuditResults
from deckcheck.results.compare import CompareResults
from deckcheck.results.grade import GradeResults
from deckcheck.results.run import FORMAT, ProofResults, RunResults, TallyResults

FOLDER = Path(__file__).resolve().parents[1] / "spec" / "schemas"
RECORDS = {
    "run": RunResults,
    "tally": TallyResults,
    "prove": ProofResults,
    "audit": AuditResults,
    "compare": CompareResults,
    "grade": GradeResults,
}
# These have defaults, but every release writes them. A key added later is optional, so that
# stored files still fit.
ALWAYS_WRITTEN = {"format", "kind", "complete", "problems", "shuffle", "seed", "seeding"}
ALWAYS_WRITTEN |= {"broken_count", "broken", "unreadable_count", "unreadable"}


def schema_text(kind: str) -> str:
    record = RECORDS[kind]
    definitions: dict[str, Any] = msgspec.json.schema(record)["$defs"]
    for definition in definitions.values():
        # Python 3.13 takes the indent off a docstring; older ones keep it.
        if "description" in definition:
            definition["description"] = inspect.cleandoc(definition["description"])
    top = definitions.pop(record.__name__)
    top["properties"] |= {"format": {"const": FORMAT}, "kind": {"const": kind}}
    top["required"] = [
        key for key in top["properties"] if key in top["required"] or key in ALWAYS_WRITTEN
    ]
    if record is RunResults:
        definitions["Settings"]["required"] = list(REQUIRED_SETTINGS)
        definitions["Cell"] |= {
            "if": {"properties": {"status": {"const": "pass"}}},
            "then": {"properties": {"comparisons": {"minimum": 1}, "failure": {"type": "null"}}},
        }
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **top,
        "title": f"The results of deckcheck {kind}, format {FORMAT}",
        "$defs": definitions,
    }
    return json.dumps(schema, indent=2) + "\n"


def main() -> None:
    for kind in RECORDS:
        path = FOLDER / f"{kind}.schema.json"
        path.write_text(schema_text(kind), encoding="utf-8", newline="\n")
        print(f"wrote {path}")


if __name__ == "__main__":
    main()
