"""The card-by-position table of a file whose layout is known from its suffix, in plain Python."""

import csv
import json
import sys
from pathlib import Path

NAMES = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]


def main() -> None:
    file = Path(sys.argv[1])
    codes = {name: code for code, name in enumerate(NAMES)}
    table = [[0] * len(NAMES) for _ in NAMES]
    with file.open(newline="") as text:
        if file.suffix == ".json":
            for deck in json.load(text):
                for position, name in enumerate(deck):
                    table[codes[name]][position] += 1
        elif file.suffix == ".csv":
            rows = csv.reader(text)
            next(rows)
            for _deck, place, name in rows:
                table[codes[name]][int(place) - 1] += 1
        else:
            position = 0
            for line in text:
                if name := line.strip():
                    table[codes[name]][position] += 1
                    position += 1
                else:
                    position = 0
    print(max(map(max, table)))


if __name__ == "__main__":
    main()
