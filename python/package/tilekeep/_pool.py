"""Generated levels for training and for testing."""

import hashlib
import itertools
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, overload

from tilekeep._checks import one_of, whole_number
from tilekeep._native import Game, Level, generate
from tilekeep._split import SPLITS
from tilekeep._supply import cores, supply_of

MOST_LEVELS = 100_000
# A classic maze is partly luck, so Labyrinth's levels are hunts unless a style is named.
_USUAL_STYLES = {"labyrinth": "puzzle"}


@dataclass(frozen=True)
class Pool(Sequence[Level]):
    """A fixed list of proven levels, generated when they are asked for.

    No level is another one flipped or turned, within a pool or between the splits. A larger pool
    begins with the levels of a smaller one. A pickle holds the levels themselves.
    """

    game: str
    _: KW_ONLY
    split: str = "train"
    size: int | None = None
    difficulty: str = "normal"
    style: str | None = None
    rules: int | None = None
    _stored: tuple[Level, ...] | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        one_of("split", self.split, SPLITS)
        if self.style is None:
            vars(self)["style"] = _USUAL_STYLES.get(self.game, "classic")
        if self.size is None:
            # 200 levels can be learnt by heart, but only these are quick to make by the thousand.
            is_quick = (self.split, self.difficulty, self.style) == ("train", "easy", "classic")
            vars(self)["size"] = 2000 if is_quick else 200
        vars(self)["size"] = whole_number("the number of levels", self.size, 1, MOST_LEVELS)
        vars(self)["rules"] = Game(self.game, self.rules).rules_version
        self.largest_board()

    def largest_board(self) -> tuple[int, int]:
        """The rows and columns that hold every level of this kind, in any pool."""
        game = Game(self.game, self.rules)
        return game.largest_board(difficulty=self.difficulty, style=str(self.style))

    def __len__(self) -> int:
        return self.size or 0

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> list[Level]: ...
    def __getitem__(self, index: int | slice) -> Level | list[Level]:
        place = range(len(self))[index]
        if isinstance(place, range):
            return self._at(place)
        return self._at(range(place, place + 1))[0]

    def _at(self, places: range, threads: int | None = None) -> list[Level]:
        if self._stored is not None:
            return [self._stored[place] for place in places]
        supply = supply_of(self.game, self.rules, self.difficulty, self.style)
        return supply.levels(self.split, places, threads)

    def _options(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_stored"}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pool) or self._options() != other._options():
            return False
        return self._stored is other._stored or self[:] == other[:]

    def __hash__(self) -> int:
        return hash((self.game, self.split, self.size))

    def __copy__(self) -> "Pool":
        return self

    def __deepcopy__(self, _memo: object) -> "Pool":
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 2, **self._options(), "levels": self[:]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        options = dict(state)
        version = options.pop("version", 1)
        if version == 1:
            options["rules"] = 2 if options["game"] == "expedition" else 1
            levels = _levels_of_version_1(**options)
        elif version == 2:
            levels = options.pop("levels")
        else:
            raise ValueError(f"this pool is of version {version}: it needs a newer tilekeep")
        vars(self).update(options, _stored=tuple(levels))


def _levels_of_version_1(game: str, split: str, size: int, **kind: Any) -> list[Level]:
    """Such a pickle holds no levels. Each place had its own seeds, and the text gave the split."""

    def is_in_split(level: Level) -> bool:
        content = level.text or str(level.seed)
        return (hashlib.sha256(content.encode()).digest()[0] % 4 == 0) == (split == "test")

    def level_at(place: int) -> Level:
        levels = (generate(game, seed, **kind) for seed in itertools.count(place, 100_000))
        return next(filter(is_in_split, levels))

    with ThreadPoolExecutor(cores()) as executor:
        return list(executor.map(level_at, range(size)))
