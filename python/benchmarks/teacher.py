"""CPU time to label states with `action_values`, beside solving each child.

    python teacher.py [--states 10000] [--levels 200] [--split train]

The states are those of random play at normal difficulty. An episode ends as it does with
`reward="regret"`, at the first move that leaves no win. It also ends before a state whose children
need over 200,000 states to solve, since a few of those would outweigh all the rest. Both ways have
that budget, and their labels must agree.
"""

import argparse
import random
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import tilekeep

Labels = dict[str, int | None]
GAMES = ("labyrinth", "rogue", "clash")
MOST_STEPS, BUDGET = 200, 200_000


def by_solving_each_child(state: tilekeep.State) -> Labels:
    labels: Labels = {}
    for move in state.legal_moves():
        child = state.after(move)
        plan = child.solve(budget=BUDGET)
        if plan is not None and not plan.optimal:
            raise tilekeep.BudgetError
        labels[move] = None if plan is None else child.turns - state.turns + plan.turns
    return labels


def random_play(levels: list[tilekeep.Level]) -> Iterator[tuple[tilekeep.State, Labels, float]]:
    """Each state with its labels, and the time that solving each child took."""
    rng = random.Random(0)
    while True:
        state = rng.choice(levels).start()
        with suppress(tilekeep.BudgetError):
            while not state.done and len(state.moves) < MOST_STEPS:
                began = time.process_time()
                labels = by_solving_each_child(state)
                yield state, labels, time.process_time() - began
                move = rng.choice(list(labels))
                if labels[move] is None:
                    break
                state = state.after(move)


def timed(states: tuple[tilekeep.State, ...]) -> tuple[tuple[Labels, ...], float]:
    began = time.process_time()
    return tuple(
        state.action_values(budget=BUDGET) for state in states
    ), time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description="Times two ways to label states.")
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--states", type=int, default=10_000)
    parser.add_argument("--levels", type=int, default=200)
    parser.add_argument("--split", default="train")
    args = parser.parse_args()

    print("| CPU seconds | Solving each child | `action_values` | Times as fast | Met again |")
    print("|---|---|---|---|---|")
    for game in args.games:
        levels = tilekeep.Pool(game, split=args.split, size=args.levels)[:]
        played = islice(random_play(levels), args.states)
        states, expected, times = zip(*played, strict=True)
        slow, (labels, first), (_, again) = sum(times), timed(states), timed(states)
        assert labels == expected
        cells = f"{slow:.2f} | {first:.2f} | {slow / first:.1f} | {again:.2f}"
        print(f"| {tilekeep.GAMES[game].title} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
