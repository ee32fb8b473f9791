import sys

import numpy as np

print("numpy", np.__version__)
for line in sys.stdin:
    name, layer, number, word = line.split()
    n, seed = int(number), int(word)
    rng = np.random.default_rng(seed) if name == "numpy" else np.random.RandomState(seed)
    # Only the legacy interface offers the draw that both of them shuffle with.
    masked = np.random.RandomState(np.random.PCG64(seed) if name == "numpy" else seed)
    if layer == "words":
        print(*masked.randint(2**32, size=n, dtype=np.uint32))
    elif layer == "draws":
        print(*masked.randint(n, size=8, dtype=np.uint32))
    elif layer == "scaled":
        print(*(int(rng.random() * n) for _ in range(8)))
    else:
        cards = list(range(n))
        for end in " \n":
            rng.shuffle(cards)
            print(*cards, end=end)
