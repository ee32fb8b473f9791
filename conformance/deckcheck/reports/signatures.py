"""Tells a report that deckcheck wrote from any other file, by how it begins."""

import re
from pathlib import Path

_BYTES_READ = 2000
_SIGNATURES = {
    "JSON": r'\{\n "format": \d+,\n( "deckcheck": "| "kind": "[\w-]+",\n "(deckcheck|command)": ")',
    "HTML": r"\s*<!doctype html>.*<title>[^<]* · deckcheck [\w -]+</title>",
    "JUnit": r'<\?xml [^>]*>\n<testsuites name="deckcheck',
    "Markdown": r"## \S+ deckcheck( diff)?: ",
    "badge": r'<svg [^>]*aria-label="deckcheck: ',
    "CSV of grades": r'\ufeff?"?submission"?,[^\n]*\bresult\b',
}


def is_report(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(_BYTES_READ).decode("utf-8", "replace").replace("\r\n", "\n")
    except OSError:
        return False
    return any(re.match(signature, start, re.DOTALL) for signature in _SIGNATURES.values())
