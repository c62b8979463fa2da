"""One Gymnasium environment."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from tilekeep._checks import whole_number
from tilekeep._native import State, draw
from tilekeep._task import RENDER_FPS, RENDER_MODES, SEEDS, Observation, Options, Task

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Env(gymnasium.Env[Observation, SupportsIndex]):
    """A game on a pool of levels. `gymnasium.make` adds the limit on an episode's steps."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, game: str, **options: Unpack[Options]) -> None:
        self._task = Task(game, options)
        self.game = self._task.game
        self.levels = self._task.levels
        self.render_mode = self._task.render_mode
        self.action_space = self._task.action_space()
        self.observation_space = self._task.observation_space()
        self._state: State | None = None
        self._episodes = 0
        self._level = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins an episode on a level that is drawn, or on `levels[options["level"]]`."""
        super().reset(seed=seed)
        if seed is not None:
            self._episodes = 0
        chosen = dict(options or {}).get("level")
        if chosen is None:
            self._level = draw(self.np_random_seed % SEEDS, self._episodes, len(self.levels))
        else:
            self._level = whole_number("level", chosen, 0, len(self.levels) - 1)
        self._episodes += 1
        self._state = self.levels[self._level].start()
        return self._state.observe(self._task.window), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask forbids changes nothing."""
        state = self._playing()
        if state.done:
            raise ResetNeeded("the episode is over: call reset")
        reward = state._act(operator.index(action))
        return state.observe(self._task.window), reward, state.done, False, self._info()

    def render(self) -> Any:
        return self._task.render(self._playing()) if self.render_mode else None

    def action_masks(self) -> NDArray[np.int8]:
        """The same as `info["action_mask"]`."""
        return self._playing()._action_mask()

    def state(self) -> State:
        """A copy of the game as it stands, to search or solve."""
        return self._playing().clone()

    def _playing(self) -> State:
        if self._state is None:
            raise ResetNeeded("no episode has begun: call reset")
        return self._state

    def _info(self) -> dict[str, Any]:
        state = self._playing()
        return {
            "action_mask": state._action_mask(),
            "won": state.won,
            "turns": state.turns,
            "par": state.level.par or 0,
            "score": state.score,
            "level": self._level,
        }
