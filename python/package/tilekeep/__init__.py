"""Tilekeep's games as Gymnasium environments, and as plain states to search.

Importing this registers `tilekeep/TITLE-v0` for each game in `GAMES`.
"""

from importlib.metadata import version

import gymnasium

from tilekeep._env import Env
from tilekeep._native import (
    BudgetError,
    Game,
    Level,
    LevelError,
    Plan,
    State,
    games,
    generate,
    load,
    parse,
)
from tilekeep._pool import Pool
from tilekeep._vector import VectorEnv

__all__ = [
    "GAMES",
    "BudgetError",
    "Env",
    "Game",
    "Level",
    "LevelError",
    "Plan",
    "Pool",
    "State",
    "VectorEnv",
    "generate",
    "load",
    "parse",
]
__version__ = version("tilekeep")

GAMES: dict[str, Game] = {game.id: game for game in games()}

for _game in GAMES.values():
    gymnasium.register(
        f"tilekeep/{_game.title}-v0",
        entry_point="tilekeep:Env",
        vector_entry_point="tilekeep:VectorEnv",
        max_episode_steps=2000 if _game.scored else 200,
        kwargs={"game": _game.id},
    )
