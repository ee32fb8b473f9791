import random
import sys

deck = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
random.Random(int(sys.argv[1])).shuffle(deck)
print(*deck)
