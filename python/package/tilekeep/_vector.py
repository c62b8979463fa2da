"""Many environments, stepped in native code on every core."""

from __future__ import annotations

from collections.abc import Sequence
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
from tilekeep._pool import Pool
from tilekeep._supply import cores
from tilekeep._task import (
    RENDER_FPS,
    RENDER_MODES,
    Observation,
    Options,
    Task,
    checked_budget,
    reset_options,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

Array = NDArray[Any]
Arrays = dict[str, Array]

MOST_ENVS = 2**20
MOST_THREADS = 1024
MOST_SEED = 2**128
INFO_KEYS = ("action_mask", "won", "turns", "par", "score", "level")
_INFO = {key: f"_{key}" for key in INFO_KEYS}
_STEP_INFO = [key for pair in _INFO.items() for key in pair]
# Looking up a member of an enum takes as long as stepping several games.
_SAME_STEP, _DISABLED = AutoresetMode.SAME_STEP, AutoresetMode.DISABLED


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, Array]):
    """Gives the same results as Gymnasium's `SyncVectorEnv`, on any number of threads."""

    # Without `copy`, the observation and the info of every step: the batch's own arrays.
    _kept: tuple[Observation, dict[str, Any]] | None = None

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        num_threads: int | None = None,
        copy: bool = True,
        **options: Unpack[Options],
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_ENVS)
        threads = cores() if num_threads is None else num_threads
        self._threads = whole_number("num_threads", threads, 1, MOST_THREADS)
        # As in `gymnasium.make`, -1 means no limit.
        self._limit = None
        if max_episode_steps not in (None, -1):
            self._limit = whole_number("max_episode_steps", max_episode_steps, 1, 2**63)
        self.copy = bool(copy)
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

        self._batch: Batch | None = self._new_batch()
        self._all = np.ones(self.num_envs, bool)
        self._has_begun = False
        self._awaits_reset = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Environment `i` gets `seed + i`. With no seed, `np_random` gives one.

        `options["reset_mask"]` picks some to reset, which need no new seed. `options["level"]` or
        `options["state"]` is one start for them all, or a sequence with one for each environment.
        """
        batch, options = self._open(), reset_options(options, "level", "state", "reset_mask")
        mask = np.asarray(options.get("reset_mask", self._all))
        if mask.shape != self._all.shape or mask.dtype != bool:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        if not self._has_begun and not mask.all():
            raise ResetNeeded("the first reset must be of every environment")
        seeds = self._seeds(seed, is_whole="reset_mask" not in options)
        levels, states = (self._for_each(name, options.get(name)) for name in ("level", "state"))
        starts = list(map(self._task.start, seeds, levels, states))
        arrays = batch.reset(mask, list(map(_stream, seeds)), starts)
        self._has_begun = True
        self._note_endings(arrays)
        return self._observation(arrays), _info(arrays, mask)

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

        task = self._task
        actions = actions.astype(np.int64, order="C", copy=not actions.flags.aligned)
        arrays = batch.step(actions, task.pays_regret, task.budget)
        results = arrays["reward"], arrays["terminated"], arrays["truncated"]
        finals = {}
        if self.autoreset_mode is _SAME_STEP and (ended := _ended(arrays)).any():
            finals = self._finals(arrays, ended)
            # Without `copy`, the reset writes over them.
            results = results[0].copy(), results[1].copy(), results[2].copy()
            arrays = batch.reset(ended, [], [])
        self._note_endings(arrays)
        if self.copy:
            return self._observation(arrays), *results, _step_info(arrays) | finals
        self._kept = self._kept or (self._observation(arrays), _kept_info(arrays))
        return self._kept[0].copy(), *results, self._kept[1] | finals

    def action_values(self, *, budget: int | None = None) -> NDArray[np.int32]:
        """For each environment and action, the fewest turns of a win that begins with it.

        It is -1 for an illegal action or no win, and -2 where the solver spent its budget.
        """
        return self._begun().action_values(checked_budget(budget) or self._task.budget)

    def render(self) -> tuple[Any, ...] | None:
        if not self.render_mode:
            return None
        return tuple(self._task.render(self.state(index)) for index in range(self.num_envs))

    def state(self, index: int) -> State:
        """A copy of one environment's game as it stands, to search or solve."""
        return self._begun().state(index)

    def close_extras(self, **_: Any) -> None:
        self._batch = self._kept = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_batch": self._batch and self._batch.save(), "_kept": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["_batch"] is not None:
            self._batch = self._new_batch()
            self._batch.restore(state["_batch"])

    def _new_batch(self) -> Batch:
        levels, window = self._task.levels, self._task.window
        if isinstance(levels, Pool):
            levels = levels._at(range(len(levels)), self._threads)
        return Batch(levels, self.num_envs, window, self._limit, self._threads, self.copy)

    def _open(self) -> Batch:
        if self._batch is None:
            raise ClosedEnvironmentError("the environment is closed")
        return self._batch

    def _begun(self) -> Batch:
        if not self._has_begun:
            raise ResetNeeded("no episode has begun: call reset")
        return self._open()

    def _note_endings(self, arrays: Arrays) -> None:
        if self.autoreset_mode is _DISABLED:
            self._awaits_reset = bool(_ended(arrays).any())

    def _for_each(self, name: str, given: object) -> list[Any]:
        each = np.asarray(given, object)
        if each.shape not in ((), self._all.shape):
            raise ValueError(f"{name} must be one value or a list of {self.num_envs} of them")
        return list(np.broadcast_to(each, self._all.shape))

    def _seeds(self, seed: int | Sequence[int | None] | None, is_whole: bool) -> list[int | None]:
        """The new seed of each environment, or None if it keeps its stream."""
        if isinstance(seed, Integral):
            first = whole_number("seed", seed, 0, MOST_SEED)
            super().reset(seed=first)
            return list(range(first, first + self.num_envs))
        seeds = self._for_each("seed", seed)
        if not self._has_begun or (seed is None and is_whole):
            first = int(self.np_random.integers(2**63))
            seeds = [first + index if it is None else it for index, it in enumerate(seeds)]
        return [None if it is None else whole_number("seed", it, 0, MOST_SEED) for it in seeds]

    def _observation(self, arrays: Arrays) -> Observation:
        planes = arrays["wide_planes" if self._task.has_wide_planes else "planes"]
        if not self.copy:
            # A step writes only the tiles that changed, so a write of the caller's would last.
            planes = planes.view()
            planes.setflags(write=False)
        return {"numbers": arrays["numbers"], "planes": planes, "player": arrays["player"]}

    def _finals(self, arrays: Arrays, ended: Array) -> dict[str, Any]:
        """The last observations and infos of episodes that are reset in the step that ends them."""
        observation, observations = self._observation(arrays), np.full(len(ended), None)
        for index in np.flatnonzero(ended):
            observations[index] = {key: array[index].copy() for key, array in observation.items()}
        return {
            "final_obs": observations,
            "_final_obs": ended,
            "final_info": _info({key: arrays[key].copy() for key in _INFO}, ended),
            "_final_info": ended.copy(),
        }


def _stream(seed: int | None) -> tuple[int, int] | None:
    """The state of the `np_random` that Gymnasium makes of a seed."""
    if seed is None:
        return None
    state = np.random.PCG64(seed).state["state"]
    return state["state"], state["inc"]


def _ended(arrays: Arrays) -> Array:
    return arrays["terminated"] | arrays["truncated"]


def _info(arrays: Arrays, has_info: Array) -> dict[str, Any]:
    """Gymnasium pairs each `key` with a `_key`, which says which environments have it."""
    info = {}
    for key, mask_key in _INFO.items():
        info[key], info[mask_key] = arrays[key], has_info.copy()
    return info


def _step_info(arrays: Arrays) -> dict[str, Any]:
    return {key: arrays[key] for key in _STEP_INFO}


def _kept_info(arrays: Arrays) -> dict[str, Any]:
    """No step writes the masks again, so nothing else may."""
    for mask_key in _INFO.values():
        arrays[mask_key].setflags(write=False)
    return _step_info(arrays)
