"""What most people would write to look at a file of decks: the card-by-position table."""

import sys
from pathlib import Path


def main() -> None:
    names = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
    codes = {name: code for code, name in enumerate(names)}
    table = [[0] * 52 for _ in names]
    with Path(sys.argv[1]).open() as decks:
        for line in decks:
            for position, name in enumerate(line.split()):
                table[codes[name]][position] += 1
    print(max(map(max, table)))


if __name__ == "__main__":
    main()
