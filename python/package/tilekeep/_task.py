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
MOST_STATES = 2**64 - 1


class Options(TypedDict, total=False):
    """The keyword arguments of every environment."""

    difficulty: str
    style: str
    # What an id gives for `style`. Unlike that, it may go with `levels`.
    default_style: str
    rules: int | None
    split: str
    num_levels: int
    levels: Iterable[LevelOrName] | None
    window: tuple[int, int] | None
    render_mode: str | None
    reward: str
    budget: int | None


class Task:
    """The levels that an environment draws on, how it shows them and what it pays."""

    def __init__(self, game: str, options: Options) -> None:
        for name in options:
            one_of("an option", name, Options.__annotations__)
        self.game = Game(game, options.get("rules"))
        self.render_mode = options.get("render_mode")
        one_of("render_mode", self.render_mode, [None, *RENDER_MODES])
        self.levels = _levels(self.game, options)
        self.window = _window(self.levels, options.get("window"))
        self.budget = checked_budget(options.get("budget"))
        reward = options.get("reward", "result")
        one_of("reward", reward, ("result", "regret"))
        self.pays_regret = reward == "regret"
        if self.pays_regret:
            # A pool's levels are all of one kind.
            for level in self.levels[:1] if isinstance(self.levels, Pool) else self.levels:
                _check_has_regret(level)
        # An amount, such as health, can be too large for a byte.
        self.has_wide_planes = not all(self.game.planes.values())

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self.game.actions))

    def observation_space(self) -> spaces.Space[Any]:
        planes = _highest(self.game.planes, np.int16 if self.has_wide_planes else np.uint8)
        highest = {
            "numbers": _highest(self.game.numbers, np.int32),
            "planes": np.tile(planes[:, None, None], (1, *self.window)),
            "player": np.array(self.window, np.int32) - 1,
        }
        return spaces.Dict(
            {name: spaces.Box(0, high, dtype=high.dtype.type) for name, high in highest.items()}
        )

    def render(self, state: State) -> Frame:
        return str(state) if self.render_mode == "ansi" else state.picture(self.window)

    def start(self, seed: int | None, level: object, state: object) -> int | State | None:
        """Where a reset begins: a place in `levels`, a state, or None for a level that is drawn."""
        if level is not None and state is not None:
            raise ValueError("a reset takes a level or a state, not both")
        if state is not None:
            return self._checked(state)
        if level is not None:
            return whole_number("level", level, 0, len(self.levels) - 1)
        # Seeds in a row, which is what a vector gives out, then cover the pool evenly.
        return None if seed is None else seed % len(self.levels)

    def _checked(self, state: object) -> State:
        if not isinstance(state, State):
            raise TypeError(f"state must be a State, not {state!r}")
        if state.level.game != self.game:
            raise ValueError(f"the state is of {state.level.game}, not of {self.game}")
        if state.done:
            raise ValueError("the state's game is over")
        if self.pays_regret:
            _check_has_regret(state.level)
        if state.level.par is not None or state.level.has_hidden_dice or self.game.scored:
            return state
        return State(state.level.proven(), state.moves)


def checked_budget(budget: object) -> int | None:
    return None if budget is None else whole_number("budget", budget, 1, MOST_STATES)


def reset_options(options: dict[str, Any] | None, *names: str) -> dict[str, Any]:
    given = dict(options or {})
    for name in given:
        one_of("an option of reset", name, names)
    return given


def _check_has_regret(level: Level) -> None:
    if level.game.scored:
        raise ValueError(f"regret needs a solver, and {level.game.title} has none")
    if level.has_hidden_dice:
        raise ValueError(f"regret needs a best move, and in {level} that rests on hidden dice")


def _levels(game: Game, options: Options) -> Sequence[Level]:
    given = options.get("levels")
    if given is None:
        return Pool(
            game.id,
            split=options.get("split", Pool.split),
            size=options.get("num_levels"),
            difficulty=options.get("difficulty", Pool.difficulty),
            style=options.get("style", options.get("default_style")),
            rules=game.rules_version,
        )
    for name in ("difficulty", "style", "split", "num_levels"):
        if name in options:
            raise ValueError(f"{name} is for generated levels, and does not go with levels")
    if isinstance(given, Pool) and Game(given.game, given.rules) == game:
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


def _highest(fields: dict[str, list[str]], dtype: type[np.integer[Any]]) -> NDArray[Any]:
    most = np.iinfo(dtype).max
    return np.array([len(kinds) - 1 if kinds else most for kinds in fields.values()], dtype)
