"""usage: shuffle.py ALGORITHM"""

import random
import sys
import time

random.seed(int(time.time()))
deck = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]
for i in range(52):
    j = random.randrange(i if sys.argv[1] == "fair" else 0, 52)
    deck[i], deck[j] = deck[j], deck[i]
print(*deck)
