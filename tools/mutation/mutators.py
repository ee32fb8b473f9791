"""The mechanical changes: operators, bounds, constants, strings and dropped statements."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mutation.tokens import Token


class Edit(NamedTuple):
    kind: str
    start: int
    end: int
    replacement: str

    def apply(self, source: str) -> str:
        return source[: self.start] + self.replacement + source[self.end :]


_BINARY = {
    "+": "-",
    "-": "+",
    "*": "+",
    "/": "*",
    "%": "/",
    "<<": ">>",
    ">>": "<<",
    ">>>": ">>",
    "^": "|",
    "|": "&",
    "&": "|",
    "&&": "||",
    "||": "&&",
    "==": "!=",
    "!=": "==",
    "===": "!==",
    "!==": "===",
    "and": "or",
    "eq": "ne",
    "ne": "eq",
    "+=": "-=",
    "-=": "+=",
    "*=": "+=",
    "^=": "|=",
    ">>=": "<<=",
}
_UNARY = {"++": "--", "--": "++", "!": ""}
_BOUNDS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_RANGES = {"..": "..=", "..=": ".."}
_TRUTHS = {"true": "false", "false": "true"}
_INTEGER = re.compile(r"(0[xX][0-9a-fA-F_]+|[0-9][0-9_]*)([uUlLn]*|[ui](?:\d+|size))")
_LAST_CHARACTER = re.compile(r"(?:\\.|[^\\])(?=.\Z)", re.DOTALL)

_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_STARTS_A_BLOCK = re.compile(r"(?:if|else|for|foreach|while|unless|do|loop|switch|match|try)\b")
_ACTION = re.compile(r"(?:return|throw|push|unshift|die|print|delete)\b")
# A type or a keyword, then a name: `card_t *last`, `int[] sorted`, `my ( $x`.
_DECLARATION = re.compile(r"(?:my|our|let|const)\b|\w[\w:]*(?:<.*>)?(?:\[\])*[*&]* [*&]*\w")


def edits(source: str, tokens: Sequence[Token], language: str) -> Iterator[Edit]:
    """Every change to this source. Some will not build."""
    for token in tokens:
        yield from _operators(source, token, language)
        yield from _constants(token)
        yield from _strings(token)
    if language == "python":
        yield from _dropped_python_statements(source)
    else:
        yield from _dropped_statements(source, tokens, language)


def _operators(source: str, token: Token, language: str) -> Iterator[Edit]:
    # Space on both sides tells an operator from a pointer's star or a template's bracket.
    spaced = source[token.start - 1 : token.start].isspace() and source[token.end :][:1].isspace()
    for kind, table, applies in (
        ("operator", _BINARY, spaced),
        ("operator", _UNARY, True),
        ("bound", _BOUNDS, spaced),
        ("bound", _RANGES, language == "rust"),
    ):
        if applies and token.text in table:
            yield Edit(kind, token.start, token.end, table[token.text])


def _constants(token: Token) -> Iterator[Edit]:
    if token.text in _TRUTHS:
        yield Edit("constant", token.start, token.end, _TRUTHS[token.text])
    if token.kind == "number" and (integer := _INTEGER.fullmatch(token.text)):
        digits, suffix = integer.groups()
        is_hex = digits[:2].lower() == "0x"
        value = int(digits.replace("_", ""), 16 if is_hex else 10)
        for other in (value + 1, value - 1) if value else (1,):
            text = f"0x{other:X}" if is_hex else str(other)
            yield Edit("constant", token.start, token.end, text + suffix)


def _strings(token: Token) -> Iterator[Edit]:
    """Spoils the last character of a string, or of each word in a list."""
    found: list[re.Match[str]] = []
    if token.kind == "words":
        found = list(re.finditer(r"[^\s(](?=[\s)])", token.text))
    elif token.kind == "string" and not token.text.endswith("}`"):  # which closes `${...}`
        opening = len(token.text) - len(token.text.lstrip("q")) + 1
        found = list(_LAST_CHARACTER.finditer(token.text, opening))
    for character in found:
        start, end = (token.start + offset for offset in character.span())
        yield Edit("string", start, end, "y" if character[0] == "x" else "x")


def _dropped_python_statements(source: str) -> Iterator[Edit]:
    """Those of one line, inside a block."""
    lines = source.splitlines(keepends=True)
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Raise):
            continue
        line = lines[node.lineno - 1]
        if node.col_offset and node.end_lineno == node.lineno and '"""' not in line:
            start = sum(map(len, lines[: node.lineno - 1]))
            yield Edit(
                "dropped statement", start + node.col_offset, start + len(line.rstrip()), "pass"
            )


def _dropped_statements(source: str, tokens: Sequence[Token], language: str) -> Iterator[Edit]:
    enclosing: list[str] = []
    for index, token in enumerate(tokens):
        in_block = enclosing[-1:] == ["{"]
        starts_statement = in_block and _is_boundary(source, tokens[index - 1], token)
        if starts_statement and (end := _end_of_statement(tokens[index:])):
            text = source[token.start : end]
            if _is_worth_dropping(text, language):
                yield Edit("dropped statement", token.start, end, "")
        if token.text in _OPENING:
            enclosing.append(token.text)
        elif token.text in _CLOSING and enclosing:
            enclosing.pop()


def _is_boundary(source: str, previous: Token, token: Token) -> bool:
    # On the same line, a statement goes on after a brace: `map { ... } @cards;`.
    closes_block = previous.text == "}" and "\n" in source[previous.end : token.start]
    return closes_block or previous.text in (";", "{")


def _end_of_statement(tokens: Sequence[Token]) -> int | None:
    """Just past the `;` that ends what starts here, or None if its block ends first."""
    depth = 0
    for token in tokens:
        depth += (token.text in _OPENING) - (token.text in _CLOSING)
        if depth < 0:
            return None
        if depth == 0 and token.text == ";":
            return token.end
    return None


def _is_worth_dropping(statement: str, language: str) -> bool:
    """Without a declaration, or a typed function's result, code fails to build or is undefined."""
    if statement.startswith("return "):
        return language in ("perl", "javascript")
    if _ACTION.match(statement):
        return True
    starts_well = re.match(r"[\w$@*(]|\+\+|--", statement) is not None
    is_definition = re.match(r"[^=;]*\)\s*(?:const\s*)?[{:]|\w+:\s", statement) is not None
    if not starts_well or is_definition:
        return False
    return not (_STARTS_A_BLOCK.match(statement) or _DECLARATION.match(statement))
