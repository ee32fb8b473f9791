"""Write the layers of spec/vectors.json again from the reference.

The whole decks in that file came from the real JDK, glibc and Perl and are left as they are. The
tests hold the reference to the file, so run this only to add seeds, and read the difference.
"""

import json
from pathlib import Path

from refdeck import Xoshiro256

VECTORS = Path(__file__).resolve().parents[1] / "spec" / "vectors.json"
BOUNDS = (2, 3, 32, 33, 52, 999_999_999)


def layers(seed: int) -> dict[str, object]:
    def draws(bound: int) -> list[int]:
        generator = Xoshiro256(seed)
        return [generator.below(bound) for _ in range(8)]

    generator = Xoshiro256(seed)
    return {
        "state": [str(word) for word in generator.state],
        "outputs": [str(generator.next_output()) for _ in range(4)],
        "draws": {str(bound): " ".join(map(str, draws(bound))) for bound in BOUNDS},
    }


def main() -> None:
    vectors = json.loads(VECTORS.read_text("utf-8"))
    for seed, known in vectors["standard"].items():
        vectors["standard"][seed] = layers(int(seed)) | {"deck": known["deck"]}
    VECTORS.write_text(json.dumps(vectors, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
