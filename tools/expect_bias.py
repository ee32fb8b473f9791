"""Run deckcheck, and succeed only if it finds bias: a crash or a failed build will not do."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "tally.json")
        subprocess.run([sys.executable, "-m", "deckcheck", *sys.argv[1:], "--json", str(results)])
        if not results.exists() or json.loads(results.read_bytes())["tally"]["grade"] != "failed":
            sys.exit("This shuffle is known to be biased, and the tally did not show it.")
    print("That failure is expected: this shuffle is known to be biased.")


if __name__ == "__main__":
    main()
