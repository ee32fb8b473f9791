"""Varied output from a program whose runs all deal alike.

One deal may not show that "Herts" is a suit, how large the pack is, or where a hand ends.
"""

from contextlib import suppress
from dataclasses import replace

from deckcheck.audit.programs.clock import Control, Lever, NoControl, build_library
from deckcheck.audit.programs.program import ProgramFailed
from deckcheck.audit.programs.running import outputs
from deckcheck.audit.programs.series import Job
from deckcheck.audit.reading.sample import SAMPLE_BYTES, SAMPLE_RUNS

_RUNS_TRIED = 4
_MOST_SECONDS = 10.0


def varied_examples(job: Job) -> list[bytes]:
    """What runs print under a varied clock or seed. Nothing if that changes nothing."""
    limits = job.limits_left()
    seconds = min(limits.seconds or _MOST_SECONDS, _MOST_SECONDS)
    limits = replace(limits, seconds=seconds, output_bytes=SAMPLE_BYTES)
    with suppress(NoControl, ProgramFailed):
        library = build_library()
        for lever in Lever:
            variables = Control(library, lever, job.program).variables
            examples, room = [], SAMPLE_BYTES
            for output in outputs(
                job.program, 2 * SAMPLE_RUNS, limits, variables=variables, prompts=job.prompts
            ):
                examples.append(output)
                room -= len(output)
                if room < 0 or (len(examples) == _RUNS_TRIED and len(set(examples)) == 1):
                    break
            if len(set(examples)) > 1:
                return examples
    return []
