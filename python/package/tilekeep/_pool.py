"""Generated levels for training and for testing."""

import hashlib
import itertools
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import overload

from tilekeep._checks import one_of, whole_number
from tilekeep._native import Game, Level, generate

MOST_LEVELS = 100_000


@dataclass(frozen=True)
class Pool(Sequence[Level]):
    """A fixed list of proven levels, each generated when it is first asked for.

    A level's content decides its split, so no training pool shares a level with any test pool.
    A larger pool begins with the levels of a smaller one.
    """

    game: str
    _: KW_ONLY
    split: str = "train"
    size: int = 200
    difficulty: str = "normal"
    style: str = "classic"

    def __post_init__(self) -> None:
        one_of("split", self.split, ("train", "test"))
        whole_number("the number of levels", self.size, 1, MOST_LEVELS)
        self.largest_board()

    def largest_board(self) -> tuple[int, int]:
        """The rows and columns that hold every level of this kind, in any pool."""
        return Game(self.game).largest_board(difficulty=self.difficulty, style=self.style)

    def __len__(self) -> int:
        return self.size

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> list[Level]: ...
    def __getitem__(self, index: int | slice) -> Level | list[Level]:
        place = range(self.size)[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        return _level(self.game, self.difficulty, self.style, self.split, place)


def split_of(level: Level) -> str:
    """One level in four is for testing. A level with no text is made of its seed alone."""
    content = level.text or str(level.seed)
    return "test" if hashlib.sha256(content.encode()).digest()[0] % 4 == 0 else "train"


@lru_cache(maxsize=MOST_LEVELS)
def _level(game: str, difficulty: str, style: str, split: str, place: int) -> Level:
    seeds = itertools.count(place, MOST_LEVELS)
    levels = (generate(game, seed, difficulty=difficulty, style=style) for seed in seeds)
    return next(level for level in levels if split_of(level) == split)
