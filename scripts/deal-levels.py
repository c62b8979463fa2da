"""Prints the Python package's deals.json: which split each of the first seeds is dealt into.

    python scripts/deal-levels.py > deals.json && mv deals.json python/package/tilekeep/

It needs the package installed, and takes about ten minutes of CPU. Run it when a generator changes.
"""

import json
from functools import partial

import tilekeep
from tilekeep._split import SPLITS
from tilekeep._supply import Supply

# As many as a pool has by default.
LEVELS = 200
# The others take about a millisecond or less for each level.
SLOW = {
    ("clash", "classic"): ("normal", "hard"),
    ("clash", "puzzle"): ("easy", "normal", "hard"),
    ("labyrinth", "puzzle"): ("easy", "normal", "hard"),
    ("rogue", "classic"): ("normal", "hard"),
}


def deal(game: str, difficulty: str, style: str) -> str:
    supply = Supply(partial(tilekeep.generate, game, difficulty=difficulty, style=style))
    for split in SPLITS:
        supply.levels(split, range(LEVELS))
    return "".join(supply.deal)


def main() -> None:
    deals = {
        f"{game} {tilekeep.GAMES[game].rules_version} {it} {style}": deal(game, it, style)
        for (game, style), difficulties in SLOW.items()
        for it in difficulties
    }
    print(json.dumps(deals, indent=2))


if __name__ == "__main__":
    main()
