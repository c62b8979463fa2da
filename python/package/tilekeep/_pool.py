"""Generated levels for training and for testing."""

import hashlib
import itertools
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache, partial
from typing import Any, overload

from tilekeep._checks import one_of, whole_number
from tilekeep._native import Game, Level, generate
from tilekeep._split import SPLITS, form_of, split_of_form

MOST_LEVELS = 100_000
# A generator that adds no level to a split in this many seeds running has no more to give.
MOST_FRUITLESS_SEEDS = 10_000
# Ctrl-C waits for the seeds that are handed out, if it comes before the first is back.
MOST_SEEDS_AT_ONCE = 256
# A classic maze is partly luck, so Labyrinth's levels are hunts unless a style is named.
_USUAL_STYLES = {"labyrinth": "puzzle"}


@dataclass(frozen=True)
class Pool(Sequence[Level]):
    """A fixed list of proven levels, generated in order as far as they are asked for.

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
            levels = self._at_least(max(place, default=-1) + 1)
            return [levels[each] for each in place]
        return self._at_least(place + 1)[place]

    def _at_least(self, count: int, threads: int | None = None) -> Sequence[Level]:
        """Its first `count` levels, and perhaps others after them."""
        if self._stored is not None:
            return self._stored
        supply = _supply(self.game, self.rules, self.difficulty, self.style)
        return supply.at_least(self.split, count, threads)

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


class _Supply:
    """What seeds 0, 1, 2 and so on generate, without repeats, dealt into the splits."""

    def __init__(self, make: Callable[[int], Level]) -> None:
        self._make = make
        self._levels: dict[str, list[Level]] = {split: [] for split in SPLITS}
        self._forms: set[bytes] = set()
        self._next_seed = 0
        self._lock = threading.Lock()

    def at_least(self, split: str, count: int, threads: int | None) -> list[Level]:
        levels = self._levels[split]
        if len(levels) >= count:
            return levels
        # Generating a level releases the GIL.
        with self._lock, ThreadPoolExecutor(threads or cores()) as executor:
            while (missing := count - len(levels)) > 0:
                if self._next_seed - (levels[-1].seed if levels else 0) > MOST_FRUITLESS_SEEDS:
                    raise ValueError(f"only {len(levels):,} different {split} levels were found")
                seeds = range(self._next_seed, self._next_seed + min(missing, MOST_SEEDS_AT_ONCE))
                for level in executor.map(self._make, seeds):
                    self._add(level)
        return levels

    def _add(self, level: Level) -> None:
        form = form_of(level)
        if form not in self._forms:
            self._levels[split_of_form(form)].append(level)
            self._forms.add(form)
        self._next_seed += 1


@lru_cache(maxsize=32)
def _supply(game: str, rules: int, difficulty: str, style: str) -> _Supply:
    return _Supply(partial(generate, game, rules=rules, difficulty=difficulty, style=style))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
