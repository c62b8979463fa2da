"""One Gymnasium environment."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from tilekeep._native import Episode, State
from tilekeep._task import RENDER_FPS, RENDER_MODES, Observation, Options, Task, reset_options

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
        self._episode: Episode | None = None
        self._level = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins on a level that is drawn, on `levels[options["level"]]` or `options["state"]`."""
        options = reset_options(options, "level", "state")
        super().reset(seed=seed)
        start = self._task.start(seed, options.get("level"), options.get("state"))
        roll = int(self.np_random.integers(2**64, dtype=np.uint64))
        if isinstance(start, State):
            self._level, self._episode = -1, Episode(start)
        else:
            place = roll % len(self.levels) if start is None else start
            self._level, self._episode = place, Episode(self.levels[place]._rolled(roll).start())
        return self._episode.observe(self._task.window), self._episode.info(self._level)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask forbids changes nothing."""
        episode, task = self._playing(), self._task
        if episode.terminated:
            raise ResetNeeded("the episode is over: call reset")
        reward = episode.step(operator.index(action), task.pays_regret, task.budget)
        observation, info = episode.observe(task.window), episode.info(self._level)
        return observation, reward, episode.terminated, episode.truncated, info

    def render(self) -> Any:
        return self._task.render(self.state()) if self.render_mode else None

    def action_masks(self) -> NDArray[np.int8]:
        """The same as `info["action_mask"]`."""
        return self._playing().action_mask()

    def state(self) -> State:
        """A copy of the game as it stands, to search or solve."""
        return self._playing().state

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        attributes = dict(pickled)
        if "_episode" in attributes:
            vars(self).update(attributes)
            return
        # Version 0.1.0 kept a bare state, and a task with fewer options and other spaces.
        task, state = attributes["_task"], attributes.pop("_state")
        del attributes["_episodes"]
        vars(self).update(attributes)
        Env.__init__(
            self,
            task.game.id,
            rules=task.game.rules_version,
            levels=task.levels,
            window=task.window,
            render_mode=task.render_mode,
        )
        self._level = attributes["_level"]
        self._episode = None if state is None else Episode(state, terminated=state.done)

    def _playing(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("no episode has begun: call reset")
        return self._episode
