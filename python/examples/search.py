"""A search agent: uniform-cost search over states, checked against the par.

python search.py [GAME] [--style puzzle] [--difficulty normal] [--levels 5]
"""

import argparse
import heapq
import itertools

import tilekeep


def search(start: tilekeep.State) -> tuple[tilekeep.State | None, int]:
    """The win in the fewest turns, and the number of states that were expanded."""
    order = itertools.count()
    frontier = [(start.turns, next(order), start)]
    expanded: set[tilekeep.State] = set()
    while frontier:
        *_, state = heapq.heappop(frontier)
        if state.won:
            return state, len(expanded)
        if state not in expanded:
            expanded.add(state)
            for child in map(state.after, state.legal_moves()):
                heapq.heappush(frontier, (child.turns, next(order), child))
    return None, len(expanded)


def main() -> None:
    parser = argparse.ArgumentParser(description="Finds the shortest win of generated levels.")
    games = [game.id for game in tilekeep.GAMES.values() if not game.scored]
    parser.add_argument("game", nargs="?", default="labyrinth", choices=games)
    parser.add_argument("--difficulty", default="easy")
    parser.add_argument("--style", default="classic")
    parser.add_argument("--levels", type=int, default=5)
    args = parser.parse_args()

    for seed in range(args.levels):
        level = tilekeep.generate(args.game, seed, difficulty=args.difficulty, style=args.style)
        win, expanded = search(level.start())
        assert win is not None, "every generated level can be won"
        print(f"seed {seed}: {win.moves} wins in {win.turns}, par {level.par} ({expanded} states)")


if __name__ == "__main__":
    main()
