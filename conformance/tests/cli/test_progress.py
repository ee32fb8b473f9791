import threading

from deckcheck.cli import console
from deckcheck.support.activities import activity


def pace_after(*moves):
    pace = console.Pace(0)
    for seconds, done in moves:
        pace.note(seconds, done)
    return pace


STEADY = [(100 + second, 0.1 + second / 100) for second in range(11)]


def test_the_estimate_comes_from_the_pace_and_not_from_a_slow_start():
    assert round(pace_after(*STEADY).seconds_left(110)) == 80


def test_there_is_no_estimate_until_the_pace_is_known():
    assert pace_after().seconds_left(600) is None
    assert pace_after((1, 0.01), (600, 0.02)).seconds_left(600) is None
    assert (
        pace_after(*((tenths / 10, tenths / 100) for tenths in range(10))).seconds_left(1) is None
    )


def test_the_estimate_is_withdrawn_when_the_work_stands_still():
    assert pace_after(*STEADY).seconds_left(112) is not None
    assert pace_after(*STEADY).seconds_left(130) is None


def test_a_build_is_named_in_place_of_the_step(monkeypatch):
    lines, printed = [], threading.Event()
    monkeypatch.setattr(console, "_SECONDS_BETWEEN_LOG_LINES", 0)
    monkeypatch.setattr(console, "remark", lambda line: (lines.append(line), printed.set()))
    with activity("building c"), console.progress("Checking") as advance:
        advance(0, "c: protocol.hello")
        printed.wait()
    assert lines[0] == "Checking: 0% (building c)"
