"""Random, greedy, learned and optimal play on `tilekeep.benchmark(1)`.

    python play.py [GAME ...] [--seeds 3]

The learner is examples/learn.py, so this needs the package's `sb3` extra.
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tilekeep

sys.path.append(str(Path(__file__).parent.parent / "examples"))
from learn import train, wins

Array = NDArray[Any]
Policy = Callable[[dict[str, Array], Array], Array]

IDS = {"clash": "Clash-v0", "labyrinth": "Labyrinth-v1", "rogue": "Rogue-v0"}
EPISODES_PER_LEVEL, MOST_STEPS = 10, 200
# What a greedy player heads for, as a plane and kinds in it.
GOALS = {
    "clash": ("piece", ["town_hall"]),
    "labyrinth": ("piece", ["chest"]),
    "rogue": ("thing", ["stairs_up", "stairs_down"]),
}
OFFSETS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])


def choose(rng: np.random.Generator, weights: Array) -> Array:
    """Draws a column for each row, in proportion to its weight."""
    chosen: Array = (weights / rng.exponential(size=weights.shape)).argmax(axis=1)
    return chosen


def at_random(rng: np.random.Generator) -> Policy:
    return lambda _, mask: choose(rng, mask)


def learned(model: Any) -> Policy:
    return lambda seen, mask: model.predict(seen, action_masks=mask)[0]


def greedy(game: tilekeep.Game, rng: np.random.Generator) -> Policy:
    """Steps towards the nearest goal. One move in five is random, or a wall would hold it."""

    def policy(observation: dict[str, Array], mask: Array) -> Array:
        planes = dict(zip(game.planes, observation["planes"].swapaxes(0, 1), strict=True))
        plane, kinds = GOALS[game.id]
        goals = np.isin(planes[plane], [game.planes[plane].index(kind) for kind in kinds])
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


def optimal(levels: tuple[tilekeep.Level, ...]) -> Array:
    """The return of the solver's plan on each level."""
    returns = []
    for level in levels:
        plan = level.start().solve()
        assert plan is not None
        grade = level.grade(plan.moves)
        returns.append(grade.won * grade.par / grade.turns)
    return np.array(returns)


def play(levels: tuple[tilekeep.Level, ...], policy: Policy, **options: Any) -> Array:
    """The return of each episode."""
    count, game = EPISODES_PER_LEVEL * len(levels), levels[0].game
    envs = tilekeep.VectorEnv(game.id, count, levels=levels, **options)
    observation, info = envs.reset(seed=0)
    playing, returns = np.ones(count, bool), np.zeros(count)
    for _ in range(MOST_STEPS):
        observation, reward, ended, _, info = envs.step(policy(observation, info["action_mask"]))
        returns += reward * playing
        playing &= ~ended
    return returns


def main() -> None:
    parser = argparse.ArgumentParser(description="Compares four players on the benchmark.")
    parser.add_argument("games", nargs="*", default=list(IDS))
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()

    for game in (tilekeep.GAMES[name] for name in args.games):
        env_id, models, rng = f"tilekeep/{IDS[game.id]}", [], np.random.default_rng(0)
        for seed in range(args.seeds):
            began = time.process_time()
            models.append(train(env_id, seed))
            seconds, won = time.process_time() - began, wins(models[-1], env_id)
            print(f"{game.title}, seed {seed}: {won:.0%} after {seconds:.0f} s of CPU", flush=True)

        print("| Wins, and mean return | Random | Greedy | Learned | Optimal |")
        window = game.largest_board(difficulty="easy", style=str(tilekeep.Pool(game.id).style))
        for difficulty in ("easy", "normal", "hard"):
            levels = tilekeep.benchmark(1, game=game.id, difficulty=difficulty)
            results = [
                play(levels, at_random(rng)),
                play(levels, greedy(game, rng)),
                np.concatenate([play(levels, learned(model), window=window) for model in models]),
                optimal(levels),
            ]
            cells = [f"{np.mean(it > 0):.0%}, {np.mean(it):.2f}" for it in results]
            print(f"| {game.title}, {difficulty} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
