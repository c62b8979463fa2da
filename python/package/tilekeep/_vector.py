"""Many environments, stepped in native code on every core."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from numbers import Integral
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from tilekeep._checks import whole_number
from tilekeep._native import Batch, State
from tilekeep._task import RENDER_FPS, RENDER_MODES, SEEDS, Observation, Options, Task

if TYPE_CHECKING:
    from typing_extensions import Unpack

Array = NDArray[Any]
Arrays = dict[str, Array]

MOST_ENVS = 2**20
MOST_THREADS = 1024
_OBSERVATION = ("numbers", "planes", "player")
_INFO = {key: f"_{key}" for key in ("action_mask", "won", "turns", "par", "score", "level")}


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, Array]):
    """Gives the same results as Gymnasium's `SyncVectorEnv`, on any number of threads."""

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        num_threads: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_ENVS)
        threads = _cores() if num_threads is None else num_threads
        threads = whole_number("num_threads", threads, 1, MOST_THREADS)
        # As in `gymnasium.make`, -1 means no limit.
        limit = None
        if max_episode_steps not in (None, -1):
            limit = whole_number("max_episode_steps", max_episode_steps, 1, 2**63)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {
            "render_modes": RENDER_MODES,
            "render_fps": RENDER_FPS,
            "autoreset_mode": self.autoreset_mode,
        }

        self._task = task = Task(game, options)
        self.game, self.levels, self.render_mode = task.game, task.levels, task.render_mode
        self.single_action_space = task.action_space()
        self.single_observation_space = task.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

        # Generating a level releases the GIL.
        with ThreadPoolExecutor(threads) as executor:
            levels = list(executor.map(task.levels.__getitem__, range(len(task.levels))))
        self._batch: Batch | None = Batch(levels, self.num_envs, task.window, limit, threads)
        self._all = np.ones(self.num_envs, bool)
        self._has_begun = False
        self._awaits_reset = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Environment `i` gets `seed + i`. `options["reset_mask"]` picks some to reset."""
        batch = self._open()
        mask = np.asarray(dict(options or {}).get("reset_mask", self._all))
        if mask.shape != self._all.shape or mask.dtype != bool:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        if not self._has_begun and not mask.all():
            raise ResetNeeded("the first reset must be of every environment")
        if options and "level" in options:
            raise ValueError("only a single environment can be reset to a chosen level")
        arrays = batch.reset(list(zip(mask.tolist(), self._seeds(seed), strict=True)))
        self._has_begun = True
        self._note_endings(arrays)
        return _observation(arrays), _info(arrays, mask)

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        """An action that the mask forbids changes nothing."""
        batch = self._begun()
        if self._awaits_reset:
            raise ResetNeeded("an episode is over and autoreset is disabled: call reset")
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {actions.dtype}")
        if actions.shape != self._all.shape:
            raise ValueError(f"actions must have the shape {self._all.shape}, not {actions.shape}")

        arrays = batch.step(actions.astype(np.int64))
        results = arrays["reward"], arrays["terminated"], arrays["truncated"]
        finals = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (ended := _ended(arrays)).any():
            finals = _finals(arrays, ended)
            arrays = batch.reset([(resets, None) for resets in ended.tolist()])
        self._note_endings(arrays)
        return _observation(arrays), *results, _info(arrays, self._all) | finals

    def render(self) -> tuple[Any, ...] | None:
        if not self.render_mode:
            return None
        return tuple(self._task.render(self.state(index)) for index in range(self.num_envs))

    def state(self, index: int) -> State:
        """A copy of one environment's game as it stands, to search or solve."""
        return self._begun().state(index)

    def close_extras(self, **_: Any) -> None:
        self._batch = None

    def _open(self) -> Batch:
        if self._batch is None:
            raise ClosedEnvironmentError("the environment is closed")
        return self._batch

    def _begun(self) -> Batch:
        if not self._has_begun:
            raise ResetNeeded("no episode has begun: call reset")
        return self._open()

    def _note_endings(self, arrays: Arrays) -> None:
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._awaits_reset = bool(_ended(arrays).any())

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        """The new seed of each environment. Those that have never had one get a fresh one."""
        seeds: list[Any]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, Integral):
            super().reset(seed=int(seed))
            seeds = [int(seed) + index for index in range(self.num_envs)]
        elif (each := np.asarray(seed, object)).shape == self._all.shape:
            seeds = list(each)
        else:
            raise ValueError(f"seed must be a whole number or a list of {self.num_envs} of them")
        if not self._has_begun:
            fresh = self.np_random.integers(2**63, size=self.num_envs)
            seeds = [
                new if given is None else given for given, new in zip(seeds, fresh, strict=True)
            ]
        return [None if it is None else whole_number("seed", it, 0, 2**128) % SEEDS for it in seeds]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _ended(arrays: Arrays) -> Array:
    return arrays["terminated"] | arrays["truncated"]


def _observation(arrays: Arrays) -> Observation:
    return {key: arrays[key] for key in _OBSERVATION}


def _info(arrays: Arrays, has_info: Array) -> dict[str, Any]:
    """Gymnasium pairs each `key` with a `_key`, which says which environments have it."""
    info = {}
    for key, mask_key in _INFO.items():
        info[key], info[mask_key] = arrays[key], has_info.copy()
    return info


def _finals(arrays: Arrays, ended: Array) -> dict[str, Any]:
    """The last observations and infos of episodes that are reset in the step that ends them."""
    observations = np.full(len(ended), None)
    for index in np.flatnonzero(ended):
        observations[index] = {key: arrays[key][index].copy() for key in _OBSERVATION}
    return {
        "final_obs": observations,
        "_final_obs": ended,
        "final_info": _info(arrays, ended),
        "_final_info": ended.copy(),
    }
