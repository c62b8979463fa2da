"""Random, greedy, learned and optimal play, on the 200 test levels that examples/learn.py uses."""

import sys
import time
from pathlib import Path

import numpy as np

import tilekeep

sys.path.append(str(Path(__file__).parent.parent / "examples"))
from learn import STEPS, Array, Policy, at_random, choose, evaluate, make, train

# What a greedy player heads for, as a plane and kinds in it: the first of these that it can see.
GOALS = {
    "clash": [("piece", ["town_hall"])],
    "labyrinth": [("piece", ["chest"])],
    "rogue": [("thing", ["stairs_up", "stairs_down"]), ("cell", ["door"])],
    "expedition": [("monster", tilekeep.GAMES["expedition"].planes["monster"][1:])],
}
OFFSETS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])


def greedy(game: tilekeep.Game, rng: np.random.Generator) -> Policy:
    """Steps towards the nearest goal. One move in five is random, or a wall would hold it."""

    def policy(observation: dict[str, Array], mask: Array) -> Array:
        planes = dict(zip(game.planes, observation["planes"].swapaxes(0, 1), strict=True))
        goals = np.zeros_like(observation["planes"][:, 0], bool)
        for plane, kinds in GOALS[game.id]:
            seen = np.isin(planes[plane], [game.planes[plane].index(kind) for kind in kinds])
            goals = np.where(goals.any(axis=(1, 2), keepdims=True), goals, seen)
        steps = observation["player"][:, None] + OFFSETS
        tiles = np.indices(goals.shape[1:]).reshape(2, -1).T
        away = sum(abs(steps[..., None, axis] - tiles[:, axis]) for axis in (0, 1))
        nearest = np.where(goals.reshape(len(goals), 1, -1), away, np.inf).min(axis=2)
        nearest[mask[:, :4] == 0] = np.inf
        best = np.zeros_like(mask)
        best[:, :4] = (nearest == nearest.min(axis=1, keepdims=True)) & np.isfinite(nearest)
        wanders = (rng.random(len(mask)) < 0.2) | ~best.any(axis=1)
        return choose(rng, np.where(wanders[:, None], mask, best))

    return policy


def optimal(game: tilekeep.Game) -> tuple[float, float]:
    """Plays the solver's plan on each level."""
    wins, returns = [], []
    for level in make(game, 1, split="test").levels:
        plan = level.start().solve()
        assert plan is not None
        end = tilekeep.State(level, plan.moves)
        wins.append(end.won)
        returns.append(level.par / end.turns)
    return float(np.mean(wins)), float(np.mean(returns))


def main() -> None:
    print("| Wins, and mean return | Random | Greedy | Learned | Optimal | Training |")
    print("|---|---|---|---|---|---|")
    for game in tilekeep.GAMES.values():
        rng, began = np.random.default_rng(0), time.perf_counter()
        learned = train(game, STEPS)
        seconds = time.perf_counter() - began
        policies: list[Policy] = [at_random(rng), greedy(game, rng), learned]
        results = [evaluate(game, policy) for policy in policies]
        results += [] if game.scored else [optimal(game)]
        cells = [f"{won:.0%}, {mean:.2f}" for won, mean in results] + [""] * (4 - len(results))
        print(f"| {game.title} | {' | '.join(cells)} | {seconds:.0f} s |", flush=True)


if __name__ == "__main__":
    main()
