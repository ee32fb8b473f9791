"""Plant small faults in the ports' libraries, and count how many a default run catches.

Exits with 1 if a mutant survives that the list of survivors does not explain, and with 2 if
nothing could be measured. See docs/mutation.md.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from unittest.mock import patch

from deckcheck.matrix.ports.port import Port, bundled_ports, find_port
from deckcheck.support.errors import CannotCheck
from deckcheck.support.files import check_writable, write_whole
from mutation import report
from mutation.mutants import Mutant, mutants_of
from mutation.sampling import Trial, try_sample
from mutation.survivors import SURVIVORS_FILE, Survivor, blank_entry, read_survivors
from mutation.trial import Bench


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("expected at least 1")
    return int(text)


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("ports", nargs="*", help="names or folders (default: all bundled but the reference)")
    add("--sample", type=positive, metavar="N", help="N that build, evenly over the languages")
    add("--seed", type=int, default=0, help="decides the sample (default: 0)")
    add("--only", action="append", metavar="FINGERPRINT", help="just this mutant; may be repeated")
    add("--jobs", type=positive, default=1, help="mutants tried at once (default: 1)")
    add("--list", action="store_true", help="print every mutant and try none")
    add("--record", type=Path, metavar="FILE", help="write each mutant's verdict here")
    add("--builds", type=Path, metavar="FOLDER", help="keep the builds here, for the next run")
    add("--survivors", type=Path, default=SURVIVORS_FILE, metavar="FILE", help="another list")
    return parser.parse_args(arguments)


def chosen_ports(names: Sequence[str]) -> list[Port]:
    ports = [*map(find_port, names)] or [
        port for port in bundled_ports() if port.manifest.library and not port.manifest.reference
    ]
    if len({port.name for port in ports}) < len(ports):
        raise CannotCheck("expected each port once")
    for port in ports:
        if not port.manifest.library:
            raise CannotCheck(f"{port.name}: its manifest names no `library` files to mutate")
    return ports


def chosen_mutants(ports: Sequence[Port], only: Sequence[str] | None) -> list[Mutant]:
    mutants = {m.identity.fingerprint: m for port in ports for m in mutants_of(port)}
    if unknown := sorted(set(only or ()) - set(mutants)):
        raise CannotCheck(f"--only {unknown[0]} is no mutant of these ports; see --list")
    return [mutant for name, mutant in mutants.items() if not only or name in only]


def measure(ports: Sequence[Port], options: argparse.Namespace) -> list[Trial]:
    needed = {mutant.identity.port for mutant in chosen_mutants(ports, options.only)}
    trials = []
    with (
        tempfile.TemporaryDirectory(prefix="mutate-", ignore_cleanup_errors=True) as workspace,
        patch.dict(os.environ, DECKCHECK_CACHE=str(options.builds or Path(workspace, "cache"))),
    ):
        benches = {
            port.name: Bench(port, Path(workspace), keep_builds=bool(options.builds))
            for port in ports
            if port.name in needed
        }
        for trial in try_sample(
            chosen_mutants([bench.port for bench in benches.values()], options.only),
            lambda mutant: benches[mutant.identity.port].judge(mutant),
            size=options.sample,
            seed=options.seed,
            jobs=options.jobs,
        ):
            trials.append(trial)
            verdict, requirement = trial.outcome.verdict, trial.outcome.requirement or ""
            print(f"{verdict:14} {requirement:20} {trial.mutant}", file=sys.stderr)
    return trials


def conclude(trials: Sequence[Trial], listed: Mapping[str, Survivor]) -> int:
    """Print the figures and what needs attention, and give the exit status."""
    built = [trial for trial in trials if trial.built]
    if not built:
        raise CannotCheck("no mutant built, so nothing was measured")
    print(report.score_table(built, listed), report.requirement_table(built), sep="\n\n")
    print(f"\nNot counted, since they do not build: {len(trials) - len(built)}.")
    status = 0
    for trial in built:
        is_listed = trial.mutant.identity.fingerprint in listed
        if is_listed and not trial.survived:
            print(f"\nListed as a survivor, but caught: {trial.mutant}")
        elif trial.survived and not is_listed:
            print(f"\nSurvived, and not listed: {trial.mutant}")
            print("Add a scenario that catches it, or list it with a reason:")
            print(blank_entry(trial.mutant.identity))
            status = 1
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(arguments)
    try:
        ports = chosen_ports(options.ports)
        if options.list:
            print(*chosen_mutants(ports, options.only), sep="\n")
            return 0
        listed = read_survivors(options.survivors)
        if options.record:
            check_writable(options.record)
        trials = measure(ports, options)
        if options.record:
            write_whole(options.record, report.record(trials))
        return conclude(trials, listed)
    except CannotCheck as error:
        print(f"mutate: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
