"""What the single and the vector environment share: their options, spaces and rendering."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilekeep._checks import one_of, whole_number
from tilekeep._native import Game, Level, LevelError, State, load
from tilekeep._pool import Pool

Observation = dict[str, NDArray[Any]]
Frame = str | NDArray[np.uint8]
LevelOrName = Level | str | PathLike[str]

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 4
LONGEST_SIDE = 1000
SEEDS = 2**64


class Options(TypedDict, total=False):
    """The keyword arguments of every environment."""

    difficulty: str
    style: str
    split: str
    num_levels: int
    levels: Iterable[LevelOrName] | None
    window: tuple[int, int] | None
    render_mode: str | None


class Task:
    """The levels that an environment draws on, and how it shows them."""

    def __init__(self, game: str, options: Options) -> None:
        for name in options:
            one_of("an option", name, Options.__annotations__)
        self.game = Game(game)
        self.render_mode = options.get("render_mode")
        one_of("render_mode", self.render_mode, [None, *RENDER_MODES])
        self.levels = _levels(self.game, options)
        self.window = _window(self.levels, options.get("window"))

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self.game.actions))

    def observation_space(self) -> spaces.Space[Any]:
        planes = _highest(self.game.planes, np.uint8)[:, None, None]
        highest = {
            "numbers": _highest(self.game.numbers, np.uint32),
            "planes": np.tile(planes, (1, *self.window)),
            "player": np.array(self.window, np.uint16) - 1,
        }
        return spaces.Dict(
            {name: spaces.Box(0, high, dtype=high.dtype.type) for name, high in highest.items()}
        )

    def render(self, state: State) -> Frame:
        return str(state) if self.render_mode == "ansi" else state.picture(self.window)


def _levels(game: Game, options: Options) -> Sequence[Level]:
    given = options.get("levels")
    if given is None:
        return Pool(
            game.id,
            split=options.get("split", Pool.split),
            size=options.get("num_levels", Pool.size),
            difficulty=options.get("difficulty", Pool.difficulty),
            style=options.get("style", Pool.style),
        )
    for name in ("difficulty", "style", "split", "num_levels"):
        if name in options:
            raise ValueError(f"{name} is for generated levels, and does not go with levels")
    if isinstance(given, Pool) and given.game == game.id:
        return given
    if isinstance(given, str | PathLike | Level):
        given = [given]
    levels = [_proven(game, level) for level in given]
    if not levels:
        raise ValueError("levels must hold at least one level")
    return levels


def _proven(game: Game, given: LevelOrName) -> Level:
    level = given if isinstance(given, Level) else load(given, game=game.id)
    if level.game != game:
        raise LevelError(f"{given} is for {level.game}, not for {game}")
    try:
        return level.proven()
    except LevelError as error:
        raise LevelError(f"{given}: {error}") from None


def _window(levels: Sequence[Level], given: tuple[int, int] | None) -> tuple[int, int]:
    if given is None and isinstance(levels, Pool):
        return levels.largest_board()
    if given is None:
        return max(level.size[0] for level in levels), max(level.size[1] for level in levels)
    if np.shape(given) != (2,):
        raise TypeError(f"window must be (rows, columns), not {given!r}")
    rows, cols = (whole_number("a side of window", side, 1, LONGEST_SIDE) for side in given)
    return rows, cols


def _highest(fields: dict[str, list[str]], dtype: type[np.unsignedinteger[Any]]) -> NDArray[Any]:
    most = np.iinfo(dtype).max
    return np.array([len(kinds) - 1 if kinds else most for kinds in fields.values()], dtype)
