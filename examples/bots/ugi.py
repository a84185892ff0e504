"""A bot to start from: supertoe match "mine=ugi:python ugi.py" easy

UGI does not name the game. For any other than Ultimate, give its variant as an argument.
"""

import random
import sys

from supertoe import Position

variant = sys.argv[1] if len(sys.argv) > 1 else "ultimate"
position = Position(variant, notation="grid")

for line in sys.stdin:
    match line.split():
        case ["ugi"]:
            print("id name starter\nugiok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "startpos", *words]:
            position = Position(f"{variant}: {' '.join(words[1:])}", notation="grid")
        case ["go", *_]:
            move = random.choice(position.legal_moves())  # Choose your move here.
            print("bestmove", move, flush=True)
        case ["quit"]:
            break
