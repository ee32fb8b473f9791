"""Write spec/stock-vectors.json from the real runtimes. refdeck supplies none of its numbers.

A runtime that is not installed keeps the vectors that the file has.
"""

import json
from pathlib import Path
from typing import Any

from stock_vectors.questions import questions
from stock_vectors.runtimes import RUNTIMES, Runtime

VECTORS = Path(__file__).resolve().parents[1] / "spec" / "stock-vectors.json"
EDGE_SEEDS = (0, 1, -1, 2**31 - 1, -(2**31), 2**32 - 1, 2**32, 2**63 - 1, 2**64 - 1, 10**50, "ace♠")


def vectors_of(runtime: Runtime) -> dict[str, Any]:
    asked = [
        *questions(
            runtime, [42], words=4, bounds=(2, 32, 52, 999_999_999), sizes=(2, 3, 5, 32, 52, 104)
        ),
        *questions(runtime, EDGE_SEEDS, words=4, sizes=(52,)),
    ]
    version, answers = runtime.ask(asked)
    vectors: dict[str, Any] = {name: {"runtime": version, "seeds": {}} for name in runtime.shuffles}
    for question, numbers in answers.items():
        layers = vectors[question.name]["seeds"].setdefault(question.written_seed, {})
        if question.layer == "decks":
            layers[f"deck {question.n}"] = _line(numbers[: question.n])
            layers[f"deck {question.n} again"] = _line(numbers[question.n :])
        else:
            layers[f"{question.layer} {question.n}"] = _line(numbers)
    return vectors


def _line(numbers: list[int]) -> str:
    return " ".join(map(str, numbers))


def main() -> None:
    vectors = json.loads(VECTORS.read_text("utf-8")) if VECTORS.exists() else {}
    for name, runtime in RUNTIMES.items():
        if runtime.is_installed():
            vectors |= vectors_of(runtime)
        else:
            print(f"{name} is not installed, so its vectors are left as they are")
    VECTORS.write_text(json.dumps(vectors, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
