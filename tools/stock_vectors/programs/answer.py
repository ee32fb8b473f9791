import platform
import random
import sys

print(platform.python_implementation(), platform.python_version())
for line in sys.stdin:
    _, layer, number, seed = line.rstrip("\n").split(" ", 3)
    n = int(number)
    rng = random.Random(seed[1:-1] if seed.startswith('"') else int(seed))
    if layer == "words":
        print(*(rng.getrandbits(32) for _ in range(n)))
    elif layer == "draws":
        print(*(rng.randrange(n) for _ in range(8)))
    elif layer == "scaled":
        print(*(int(rng.random() * n) for _ in range(8)))
    else:
        cards = list(range(n))
        for end in " \n":
            rng.shuffle(cards)
            print(*cards, end=end)
