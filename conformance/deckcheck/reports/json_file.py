"""Results as JSON."""

import json
import re

import msgspec

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# A string never holds a raw newline, so this matches nothing inside one.
_LIST_OF_COUNTS = re.compile(r"\[\n[0-9,\s]+\]")


def encode(results: msgspec.Struct) -> str:
    """Indented JSON, with each row of counts on one line."""
    text = json.dumps(msgspec.to_builtins(results), ensure_ascii=False, indent=1)
    text = _LIST_OF_COUNTS.sub(lambda row: "".join(row[0].split()), text)
    # Strict parsers refuse a lone surrogate even when escaped, so it is spelt out.
    return _LONE_SURROGATE.sub(lambda found: f"\\\\u{ord(found[0]):04x}", text) + "\n"
