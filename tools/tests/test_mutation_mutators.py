"""The mutators make the changes that they claim, and only in code."""

import pytest

from deckcheck.support.errors import CannotCheck
from mutation.mutants import in_seeded_order, mutants_of_source


def mutants(source, language="c"):
    return list(mutants_of_source("port", "file", language, source))


def changed(source, kind, language="c"):
    return [mutant.source for mutant in mutants(source, language) if mutant.kind == kind]


def dropped(source, language):
    return [m.identity.was for m in mutants(source, language) if m.kind == "dropped statement"]


@pytest.mark.parametrize(
    ("language", "kind", "source", "expected"),
    [
        ("c", "operator", "a + b * c", ["a - b * c", "a + b + c"]),
        ("c", "operator", "!a && b++", ["a && b++", "!a || b++", "!a && b--"]),
        ("c", "operator", "a ^= b % c", ["a |= b % c", "a ^= b / c"]),
        ("java", "operator", "a >>> b", ["a >> b"]),
        ("javascript", "operator", "a === b", ["a !== b"]),
        ("perl", "operator", "$a eq $eq", ["$a ne $eq"]),
        ("c", "bound", "a < b, c >= d", ["a <= b, c >= d", "a < b, c > d"]),
        ("rust", "bound", "a..b", ["a..=b"]),
        ("c", "constant", "s1[13]", ["s1[14]", "s1[12]"]),
        ("c", "constant", "f(0, true)", ["f(1, true)", "f(0, false)"]),
        ("java", "constant", "0x1FL", ["0x20L", "0x1EL"]),
        ("javascript", "constant", "64n", ["65n", "63n"]),
        ("rust", "constant", "1_000u64", ["1001u64", "999u64"]),
        ("cpp", "string", '{"Ace", "Six", ""}', ['{"Acx", "Six", ""}', '{"Ace", "Siy", ""}']),
        ("java", "string", r"f('\n')", ["f('x')"]),
        ("javascript", "string", "`${a} b`, `${c}`", ["`${a} x`, `${c}`"]),
        ("perl", "string", "qw(J 10)", ["qw(x 10)", "qw(J 1x)"]),
        ("perl", "string", "join q{ }", ["join q{x}"]),
    ],
)
def test_each_change_is_made_alone(language, kind, source, expected):
    assert changed(source, kind, language) == expected


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("c", '/* 1 + 2\n "Ace" */\n// a < b; 3\n'),
        ("c", '#include "deck.h"\n#define TWO \\\n  (1 + 1)\n'),
        ("c", "card_t *card;"),
        ("cpp", "#include <vector>\nstd::vector<std::vector<Card>>& hands();"),
        ("java", "import java.util.*;\n/** Deals {@code n - 1}; it's 52. */"),
        ("javascript", "import { a } from './a.js';\n// 1 + 2\n"),
        ("perl", "use v5.20;\n# it's 1 + 2\n\n=pod\n\n3 < 4\n\n=cut\nmy %count;"),
        ("rust", "#[repr(align(8))]\n/// 1 + 2\nfn f<'a>(x: &'a u8) {}"),
    ],
)
def test_comments_imports_and_types_are_left_alone(language, source):
    assert mutants(source, language) == []


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("c", 'f("//", a + b)', 'f("//", a - b)'),
        ("c", 'f("a + b") + c', 'f("a + b") - c'),
        ("perl", "$#$cards + $n # - 1", "$#$cards - $n # - 1"),
        ("perl", "$a // $b + $c", "$a // $b - $c"),
    ],
)
def test_what_only_looks_like_a_comment_or_code_is_told_apart(language, source, expected):
    assert changed(source, "operator", language) == [expected]


def test_whole_statements_are_dropped_but_not_declarations_or_loop_headers():
    source = """
        int f(void);
        int g(deck_t *deck) {
            card_t *last = deck->top;
            for (i = 0; i < n; i++) {
                swap(i,
                     j);
            }
            *last = (card_t){0};
            return n;
        }"""
    assert dropped(source, "c") == ["swap(i, j);", "*last = (card_t){0};"]
    assert changed("{ a(); b(); }", "dropped statement") == ["{  b(); }", "{ a();  }"]


def test_perl_loses_guards_and_pushes():
    source = "sub f {\n my ($n) = @_;\n return if !$n;\n push @all, map { 1 } @n;\n}"
    assert dropped(source, "perl") == ["return if !$n;", "push @all, map { 1 } @n;"]


def test_an_identity_outlasts_new_lines_indentation_and_comments():
    before = mutants("a = b + c;\n")
    after = mutants("x = y - z;\n\n    a = b + c; // why\n")
    assert [mutant.identity for mutant in before] == [after[1].identity]
    assert (before[0].line, after[1].line) == (1, 3)


def test_lines_that_read_the_same_have_identities_of_their_own():
    first, second = (mutant.identity for mutant in mutants("a = 0;\na = 0;\n"))
    assert (first.occurrence, second.occurrence) == (1, 2)
    assert first.fingerprint != second.fingerprint


def test_the_order_follows_the_seed_and_not_the_other_mutants():
    every = mutants("\n".join(f"a{n} = 0;" for n in range(30)))
    order = in_seeded_order(every, 1)
    assert in_seeded_order(every[10:], 1) == [m for m in order if m not in every[:10]]
    assert in_seeded_order(every, 2) != order


def test_a_language_whose_comments_are_unknown_is_refused():
    with pytest.raises(CannotCheck, match="cannot mutate 'cobol'"):
        mutants("ADD 1 TO N", "cobol")
