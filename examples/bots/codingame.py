"""A bot to start from: supertoe match "mine=codingame:python codingame.py" easy

The protocol lists the legal moves, so this needs no package and runs on CodinGame as it is.
"""

import random
import sys

for _last_move in sys.stdin:
    legal = [input() for _ in range(int(input()))]
    print(random.choice(legal), flush=True)  # Choose your move here.
