"""Splitting source into tokens, well enough to tell code from comments, strings and imports."""

import re
from typing import NamedTuple

from deckcheck.support.errors import CannotCheck, expected_one_of


class Token(NamedTuple):
    kind: str
    """`string`, `words` (Perl's qw), `number`, `name` or `symbol`."""
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_SLASH_COMMENT = r"//[^\n]*|/\*.*?\*/"
_DOUBLE_QUOTED = r'"(?:\\.|[^"\\])*"'
_SINGLE_QUOTED = r"'(?:\\.|[^'\\])*'"
# Exactly one character, or Rust's lifetimes would open a string.
_CHARACTER = r"'(?:\\[^'\n]+|\\'|[^'\\])'"
_SYMBOL = r">>>=?|<<=?|>>=?|[=!]==?|\.\.=?|//=?|\+\+|--|&&|\|\||->|=>|::|[-+*/%^|&<>]=|\S"


def _lexer(ignored: str, string: str, name: str = r"\w+", words: str = "(?!)") -> re.Pattern[str]:
    return re.compile(
        rf"(?P<ignored>{ignored})|(?P<words>{words})|(?P<string>{string})"
        rf"|(?P<number>\d\w*(?:\.\d\w*)?)|(?P<name>{name})|(?P<symbol>{_SYMBOL})",
        re.DOTALL | re.MULTILINE,
    )


_C_LEXER = _lexer(rf"{_SLASH_COMMENT}|^[ \t]*#(?:\\\n|[^\n])*", f"{_DOUBLE_QUOTED}|{_CHARACTER}")
_LEXERS = {
    "c": _C_LEXER,
    "cpp": _C_LEXER,
    "java": _lexer(
        rf"{_SLASH_COMMENT}|^(?:import|package) [^;]*;", f"{_DOUBLE_QUOTED}|{_CHARACTER}"
    ),
    "javascript": _lexer(
        rf"{_SLASH_COMMENT}|^import [^;]*;|^.use strict.;",
        rf"{_DOUBLE_QUOTED}|{_SINGLE_QUOTED}|`(?:\\.|[^`\\])*`",
        name=r"[\w$#]+",
    ),
    "perl": _lexer(
        r"#[^\n]*|^=[a-z].*?(?:^=cut|\Z)|^__END__.*|^(?:use|no|package) [^;]*;",
        rf"{_DOUBLE_QUOTED}|{_SINGLE_QUOTED}|qq?\{{[^{{}}]*\}}",
        name=r"\$#\$?\w*|[$@%]*\w+",
        words=r"qw\([^)]*\)",
    ),
    "python": _lexer(
        r'#[^\n]*|""".*?"""|^(?:from|import) [^\n]*', f"{_DOUBLE_QUOTED}|{_SINGLE_QUOTED}"
    ),
    "rust": _lexer(
        rf"{_SLASH_COMMENT}|#!?\[[^\]]*\]|^(?:pub )?(?:use|mod) [^;\n]*;",
        f"{_DOUBLE_QUOTED}|{_CHARACTER}",
    ),
}


def code_tokens(source: str, language: str) -> list[Token]:
    """The tokens that may be changed: none of a comment, an import or a preprocessor line."""
    if language not in _LEXERS:
        raise CannotCheck(f"cannot mutate {language!r}: {expected_one_of(language, _LEXERS)}")
    return [
        Token(match.lastgroup, match[0], match.start())
        for match in _LEXERS[language].finditer(source)
        if match.lastgroup and match.lastgroup != "ignored"
    ]
