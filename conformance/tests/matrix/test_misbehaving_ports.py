"""Real processes that die, hang, flood and lie."""

import json
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import COMMAND, column_of, copy_port, deckcheck, flat, python_port, requests_in, roots

ON_DEAL = 'if request == "deal 5":\n    print("my last words", file=sys.stderr, flush=True)\n    '


@pytest.mark.slow
@pytest.mark.parametrize(
    ("misdeed", "kind", "message"),
    [
        ("os._exit(7)", "crash", "exited with status 7 without answering"),
        ("os._exit(0)", "crash", "exited with status 0 without answering"),
        ("os.abort()", "crash", "was killed by SIGABRT"),
        ("time.sleep(600)", "hang", "printed nothing in 2 s"),
        ('return "As 2s = ok"', "hang", "no status line"),
        ('while True: print("spam " * 999)', "flood", "flooded its output"),
        ('while True: print(".", end="", flush=True); time.sleep(0.01)', "hang", "no status line"),
        ('return "rubbish\\n= ok\\n"', "invariant", 'card 1 is spelt "rubbish"'),
        ('return "= ok\\n"', "invariant", "expected 5 cards, got 0"),
        ('return "= okay\\n"', "mismatch", "expected = ok, got = okay"),
    ],
)
def test_the_message_says_what_happened(misdeed, kind, message, tmp_path):
    folder = python_port(tmp_path, ON_DEAL + misdeed)
    column = column_of(folder, "deal.order", timeout=2 if kind == "hang" else 60, explain=False)
    failure = column.cells[0].failure
    assert (failure.kind, failure.request) == (kind, "deal 5")
    assert message in failure.message
    assert "my last words" in failure.stderr


@pytest.mark.slow
def test_a_failed_build_shows_the_compiler_and_spares_other_ports(tmp_path):
    folder = copy_port("c", tmp_path, ("card.c", "return a.value", "return nonsense.value"))
    done = deckcheck("run", folder, "python", "--only", "deal")
    assert done.returncode == 1
    assert "the build failed" in done.stdout
    assert "nonsense" in done.stdout
    assert "3 passed, 1 failed, 2 not run" in done.stdout.splitlines()[-1]


@pytest.mark.slow
def test_a_driver_that_does_not_flush_is_told_so(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    folder = copy_port("python", tmp_path, ("driver.py", "sys.stdout.buffer.flush()", "pass"))
    (cell,) = roots(column_of(folder, timeout=1))
    assert "does not flush" in cell.failure.message


@pytest.mark.slow
def test_a_crash_is_traced_to_its_seed_among_many(tmp_path):
    folder = python_port(tmp_path, 'if request == "seed standard 613": os._exit(9)')
    failure = column_of(folder, "shuffle.matches").cells[0].failure
    assert (failure.kind, failure.seed) == ("crash", "613")
    assert requests_in(failure.smallest) == ["seed standard 613"]


def test_restarts_are_bounded(tmp_path):
    starts = tmp_path / "starts"
    noting = (
        "driver.py",
        "    driver = Driver()",
        f"    open({str(starts)!r}, 'a').write('x')\n    driver = Driver()",
    )
    column = column_of(
        python_port(tmp_path, 'if request != "hello": os._exit(1)', noting), explain=False
    )
    assert len(starts.read_text()) <= 6
    assert [cell.requirement for cell in column.with_status("pass")] == ["protocol.hello"]
    assert "broke down 3 times" in column.cells[-1].reason


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["exit(1)", "exit(134)", "*(volatile int *)0 = 0", "return"])
def test_only_the_platforms_abort_counts_as_one(ending, tmp_path):
    change = ("deck.c", "assert(deck_is_full(deck));", f"if (!deck_is_full(deck)) {ending};")
    assert (
        column_of(copy_port("c", tmp_path, change), "deck.assert", explain=False).cells[0].status
        == "fail"
    )


def test_an_answer_too_many_is_noticed(tmp_path):
    column = column_of(
        copy_port("python", tmp_path, ("driver.py", "", "print('= ok')\n")), "protocol.exit"
    )
    assert "printed more after its last answer" in column.cells[0].failure.message


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        ('"".join(answers).encode()', '"".join(answers).replace("\\n", "\\r\\n").encode()'),
        ('"".join(answers).encode()', '"".join(answers).replace("= ", "\\n\\n= ").encode()'),
        (
            '"".join(answers).encode()',
            '"".join("\\n" * (a == "= ok\\n" and i % 3 == 0) + a '
            "for i, a in enumerate(answers)).encode()",
        ),
        ("driver = Driver()", "driver = Driver(); sys.stderr.write('noise' * 10**6)"),
    ],
    ids=["crlf", "empty lines", "empty lines now and then", "much standard error"],
)
def test_what_the_protocol_allows_passes(change, tmp_path):
    column = column_of(
        copy_port("python", tmp_path, ("driver.py", *change)), "deal", "shuffle.matches"
    )
    assert {cell.status for cell in column.cells} == {"pass", "not claimed"}


@pytest.mark.slow
def test_what_a_port_prints_stays_text(tmp_path):
    nasty = r'sys.stderr.write("\x1b]0;x"); return "\x1b[2J\udcff\u202e\x07\n= ok\n"'
    raw = ("driver.py", ".encode())", '.encode(errors="surrogateescape"))')
    done = deckcheck("run", python_port(tmp_path, ON_DEAL + nasty, raw), "--only", "deal.order")
    assert r"\x1b[2J\xff\u202e\x07" in done.stdout
    assert not set(done.stdout + done.stderr) & set("\x1b\x07\u202e")


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def is_gone(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] in ("", "Z")


def port_with_a_child(tmp_path, trigger, then):
    pids = Path(tmp_path, "pids")
    statement = (
        f"if request == {trigger!r}:\n"
        "    child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'])\n"
        f"    print(os.getpid(), child.pid, file=open({str(pids)!r}, 'a'), flush=True)\n    {then}"
    )
    return python_port(tmp_path, statement), pids


def test_a_child_that_holds_the_pipe_is_stopped_too(tmp_path):
    folder, pids = port_with_a_child(tmp_path, "deal 5", "os._exit(0)")
    assert column_of(folder, "deal.order", explain=False).cells[0].failure.kind == "crash"
    assert wait_until(lambda: all(map(is_gone, pids.read_text().split())))


@pytest.mark.slow
@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_gives_its_results_so_far_and_leaves_nothing(sign, tmp_path):
    folder, pids = port_with_a_child(tmp_path, "seed standard 5000", "time.sleep(300)")
    results = tmp_path / "results.json"
    with subprocess.Popen(
        [*COMMAND, "run", folder, "--seeds", "9999", "--timeout", "300", "--json", results],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert wait_until(lambda: pids.exists() and pids.read_text())
        run.send_signal(sign)
        output = run.communicate()[0]
    assert run.returncode == 130
    assert "INCOMPLETE" in flat(output)
    saved = json.loads(results.read_text())
    statuses = {(c["requirement"], c["shuffle"]): c["status"] for c in saved["columns"][0]["cells"]}
    assert not saved["complete"]
    assert (statuses["deal.order", None], statuses["shuffle.matches", "standard"]) == (
        "pass",
        "not run",
    )
    assert wait_until(lambda: all(map(is_gone, pids.read_text().split())))
