"""The native batch and its features for Stable-Baselines3, which is installed separately."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from stable_baselines3.common import torch_layers, vec_env

from tilekeep._task import Observation, reset_options
from tilekeep._vector import INFO_KEYS, Array, VectorEnv

Indices = int | Iterable[int] | None


class VecEnv(vec_env.VecEnv):  # type: ignore[misc]
    """Takes an id and options as `gymnasium.make_vec` does, and gives `MaskablePPO` its masks."""

    def __init__(self, env_id: str, num_envs: int = 1, **options: Any) -> None:
        # The learner reads an observation after the next step, so it needs a copy.
        envs = gymnasium.make_vec(
            env_id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, copy=True, **options
        )
        if not isinstance(envs, VectorEnv):
            raise ValueError(f"{env_id} is not one of Tilekeep's native environments")
        self.vector = envs
        self._actions: Array | None = None
        self._info: dict[str, Any] = {}
        super().__init__(num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Observation:
        each = [reset_options(options, "level", "state") for options in self._options]
        options = {name: [it.get(name) for it in each] for name in ("level", "state")}
        seeds = None if self._seeds[0] is None else self._seeds
        observation, self._info = self.vector.reset(seed=seeds, options=options)
        self.reset_infos = _each(self._info)
        self._reset_seeds()
        self._reset_options()
        return observation

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, Array, Array, list[dict[str, Any]]]:
        assert self._actions is not None, "step_async comes first"
        observation, rewards, terminated, truncated, info = self.vector.step(self._actions)
        self._info, dones = info, terminated | truncated
        infos = _each(info.get("final_info", info))
        for each, is_cut in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            each["TimeLimit.truncated"] = is_cut
        for index in dones.nonzero()[0]:
            infos[index]["terminal_observation"] = info["final_obs"][index]
            self.reset_infos[index] = {key: info[key][index] for key in INFO_KEYS}
        return observation, rewards.astype("float32"), dones, infos

    def action_masks(self) -> Array:
        """A row for each environment, which is true for each legal action."""
        if not self._info:
            raise gymnasium.error.ResetNeeded("no episode has begun: call reset")
        masks: Array = self._info["action_mask"].astype(bool)
        return masks

    def env_method(self, method_name: str, *, indices: Indices = None) -> list[Any]:
        """The methods are `action_masks`, `state` and `render`."""
        chosen = self._get_indices(indices)
        if method_name == "state":
            return [self.vector.state(index) for index in chosen]
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"an environment has no method {method_name!r}")
        each = self.action_masks() if method_name == "action_masks" else self.get_images()
        return [each[index] for index in chosen]

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        """The environments share every attribute."""
        is_own = attr_name in ("action_masks", "action_space", "observation_space")
        value = getattr(self if is_own else self.vector, attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        raise AttributeError(f"{attr_name} cannot be set: a batch is fixed when it is made")

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> list[Any]:
        return list(self.vector.render() or [None] * self.vector.num_envs)

    def close(self) -> None:
        self.vector.close()


class Features(torch_layers.BaseFeaturesExtractor):  # type: ignore[misc]
    """What is within `sight` tiles of the player, and which way each kind of thing lies.

    A policy that sees the board from the player learns one lesson for every tile. The default
    features would also read the number of a kind as an amount.
    """

    def __init__(self, space: gymnasium.spaces.Dict, sight: int = 3) -> None:
        planes, numbers = space["planes"], space["numbers"]
        assert isinstance(planes, gymnasium.spaces.Box)
        highest = planes.high[:, 0, 0]
        is_amount = highest == np.iinfo(highest.dtype).max
        kinds = [(it, kind + 1) for it in np.flatnonzero(~is_amount) for kind in range(highest[it])]
        near = (len(kinds) + is_amount.sum()) * (2 * sight + 1) ** 2
        super().__init__(space, int(near + 2 * len(kinds) + gymnasium.spaces.flatdim(numbers)))
        self.sight, self.amounts = sight, np.flatnonzero(is_amount).tolist()
        self.register_buffer("kinds", torch.tensor(kinds).T)
        # Each tile's row and column, and a 1 to count it by.
        tiles = [(row, col, 1.0) for row, col in np.ndindex(planes.shape[1:])]
        self.register_buffer("tiles", torch.tensor(tiles))

    def forward(self, observation: dict[str, Any]) -> Any:
        planes, player = observation["planes"], observation["player"]
        (plane, kind), sight = self.kinds, self.sight
        padded = torch.nn.functional.pad(planes, [sight] * 4)
        views = padded.unfold(2, 2 * sight + 1, 1).unfold(3, 2 * sight + 1, 1)
        near = views[torch.arange(len(planes)), :, player[:, 0].long(), player[:, 1].long()]

        sums = planes[:, plane].eq_(kind[:, None, None].float()).flatten(2) @ self.tiles
        places, counts = sums[..., :2], sums[..., 2:]
        parts = (
            near[:, plane].eq_(kind[:, None, None].float()),
            near[:, self.amounts].log1p() / 4,
            torch.tanh((places - counts * player[:, None]) / (2 * counts + 1)),
            observation["numbers"].log1p() / 3,
        )
        return torch.cat([part.flatten(1) for part in parts], dim=1)


def _each(info: dict[str, Any]) -> list[dict[str, Any]]:
    rows = zip(info["action_mask"], *(info[key].tolist() for key in INFO_KEYS[1:]), strict=True)
    return [dict(zip(INFO_KEYS, row, strict=True)) for row in rows]
