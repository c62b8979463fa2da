"""Steps a second of 1,024 environments from Python, beside three other libraries.

Needs `pip install envpool xminigrid jumanji dm-tree`, and Linux to hold a process to its cores.
Each environment gets random actions. The time is all that `step` takes, observations and resets
included; choosing the actions is left out.
"""

import os
import statistics
import time
from collections.abc import Callable
from typing import Any

import envpool
import gymnasium
import numpy as np

import tilekeep  # noqa: F401

ENVS, ROUNDS = 1024, 9
PEER = "EnvPool's MiniGrid"
CASES = {
    "Clash": ("tilekeep/Clash-v0", "classic"),
    "Classic mazes": ("tilekeep/Labyrinth-v1", "classic"),
    "Hunts": ("tilekeep/Labyrinth-v1", "puzzle"),
    "Rogue": ("tilekeep/Rogue-v0", "classic"),
    "The expedition": ("tilekeep/Expedition-v0", "classic"),
}

# Plays for a while, and gives the steps a second.
Run = Callable[[], float]


def timed(step: Callable[[Any], object], actions: Any) -> float:
    began = time.perf_counter()
    for row in actions:
        # Kept until the next step has returned, as an agent would keep it.
        _result = step(row)
    return float(actions.size / (time.perf_counter() - began))


def ours(env_id: str, **options: Any) -> Run:
    """Replays a random game of legal moves, since a move that is refused costs almost nothing."""
    envs = gymnasium.make_vec(env_id, ENVS, **options)
    rng, actions = np.random.default_rng(0), np.empty((600, ENVS), np.int64)
    _, info = envs.reset(seed=0)
    for row in actions:
        mask = info["action_mask"]
        row[:] = ((1 + rng.random(mask.shape)) * mask).argmax(axis=1)
        *_, info = envs.step(row)

    def run() -> float:
        envs.reset(seed=0)
        return timed(envs.step, actions)

    return run


def minigrid(threads: int) -> Run:
    envs = envpool.make_gymnasium("MiniGrid-Empty-8x8-v0", num_envs=ENVS, num_threads=threads)
    envs.reset()
    actions = np.random.default_rng(0).integers(7, size=(20, ENVS), dtype="i")
    return lambda: timed(envs.step, actions)


def jax_peers() -> dict[str, Run]:
    """Each plays all its steps in one compiled loop, which is the quickest way to use it."""
    import jax
    import xminigrid
    from jumanji.environments.routing.sokoban import Sokoban, generator
    from jumanji.wrappers import AutoResetWrapper
    from xminigrid.wrappers import GymAutoResetWrapper

    def compiled(start: Any, step: Callable[[Any, Any], tuple[Any, Any]], moves: int) -> Run:
        actions = jax.random.randint(jax.random.key(1), (1, 100, ENVS), 0, moves)
        play = jax.jit(lambda rows: jax.lax.scan(jax.vmap(step), start, rows))
        jax.block_until_ready(play(actions[0]))
        return lambda: timed(lambda rows: jax.block_until_ready(play(rows)), actions)

    grid, params = xminigrid.make("MiniGrid-Empty-8x8")
    grid, sokoban = GymAutoResetWrapper(grid), AutoResetWrapper(Sokoban(generator.ToyGenerator()))

    def step_grid(state: Any, action: Any) -> tuple[Any, Any]:
        state = grid.step(params, state, action)
        return state, (state.observation, state.reward)

    keys = jax.random.split(jax.random.PRNGKey(0), ENVS)
    grids = jax.vmap(lambda key: grid.reset(params, key))(keys)
    return {
        "XLand-MiniGrid": compiled(grids, step_grid, grid.num_actions(params)),
        "Jumanji's Sokoban": compiled(jax.vmap(sokoban.reset)(keys)[0], sokoban.step, 4),
    }


def on_cores(count: int) -> None:
    """Holds every thread of this process to so many cores."""
    for thread in os.listdir("/proc/self/task"):
        os.sched_setaffinity(int(thread), CORES[:count])


CORES = sorted(os.sched_getaffinity(0))


def main() -> None:
    # By the row, the threads, and whether the arrays are copied.
    runs = {(PEER, threads, False): minigrid(threads) for threads in (1, 2)}
    on_cores(1)
    runs |= {(name, 1, False): run for name, run in jax_peers().items()}
    on_cores(2)
    for name, (env_id, style) in CASES.items():
        for threads, copy in ((1, False), (2, False), (1, True), (2, True)):
            runs[name, threads, copy] = ours(env_id, style=style, num_threads=threads, copy=copy)

    # Each round times everything, so that a busy moment of the machine favours no one.
    rates: dict[tuple[str, int, bool], list[float]] = {key: [] for key in runs}
    for _ in range(ROUNDS):
        for key, run in sorted(runs.items(), key=lambda it: it[0][1]):
            on_cores(key[1])
            rates[key].append(run())
    rate = {key: statistics.median(each) for key, each in rates.items()}

    print("| | Million steps a second | Times EnvPool | Two threads, times one ", end="")
    print("| With `copy`, times EnvPool | Two threads, times one |\n|---|---|---|---|---|---|")
    for name in dict.fromkeys(name for name, _, _ in rate):
        cells = [f"{rate[name, 1, False] / 1e6:.2f}"]
        for copy in (False, True):
            one, two = (rate.get((name, threads, copy)) for threads in (1, 2))
            cells.append(f"{one / rate[PEER, 1, False]:.0f}" if one else "")
            cells.append(f"{two / one:.1f}" if one and two else "")
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
