"""Deals the levels that seeds generate into the splits."""

import json
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from importlib.resources import files

from tilekeep._native import Level, generate
from tilekeep._split import SPLITS, form_of, split_of, split_of_form

# A generator that adds no level to a split in this many seeds running has no more to give.
MOST_FRUITLESS_SEEDS = 10_000
# Ctrl-C waits for the seeds that are handed out, if it comes before the first is back.
MOST_SEEDS_AT_ONCE = 256
# A deal has one of these for each seed from 0, or REPEAT.
SIGNS = {"train": ".", "test": "t"}
REPEAT = "-"


class Supply:
    """What seeds 0, 1, 2 and so on generate, without repeats.

    Where `known` tells how the first seeds are dealt, a level is made without those before it.
    """

    def __init__(self, make: Callable[[int], Level], known: str = "") -> None:
        self._make = cache(make)
        self._known = {
            split: [seed for seed, it in enumerate(known) if it == sign]
            for split, sign in SIGNS.items()
        }
        self._checked: dict[tuple[str, int], Level] = {}
        self._levels: dict[str, list[Level]] = {split: [] for split in SPLITS}
        self._forms: set[bytes] = set()
        self._lock = threading.Lock()
        # The sign of each seed that has been dealt.
        self.deal: list[str] = []

    def levels(self, split: str, places: range, threads: int | None = None) -> list[Level]:
        count = max(places, default=-1) + 1
        if count > len(self._known[split]):
            self._deal_until(split, count, threads)
            return [self._levels[split][place] for place in places]
        missing = [place for place in places if (split, place) not in self._checked]
        if len(missing) > 1:
            with ThreadPoolExecutor(threads or cores()) as executor:
                list(executor.map(partial(self._known_level, split), missing))
        return [self._known_level(split, place) for place in places]

    def _known_level(self, split: str, place: int) -> Level:
        if (split, place) not in self._checked:
            level = self._make(self._known[split][place])
            if split_of(level) != split:
                raise RuntimeError(f"deals.json is out of date: {level} is not a {split} level")
            self._checked[split, place] = level
        return self._checked[split, place]

    def _deal_until(self, split: str, count: int, threads: int | None) -> None:
        levels = self._levels[split]
        if len(levels) >= count:
            return
        # Generating a level releases the GIL.
        with self._lock, ThreadPoolExecutor(threads or cores()) as executor:
            while (missing := count - len(levels)) > 0:
                first = len(self.deal)
                if first - (levels[-1].seed if levels else 0) > MOST_FRUITLESS_SEEDS:
                    raise ValueError(f"only {len(levels):,} different {split} levels were found")
                seeds = range(first, first + min(missing, MOST_SEEDS_AT_ONCE))
                for level in executor.map(self._make, seeds):
                    self._add(level)

    def _add(self, level: Level) -> None:
        form = form_of(level)
        is_new, split = form not in self._forms, split_of_form(form)
        if is_new:
            self._levels[split].append(level)
            self._forms.add(form)
        self.deal.append(SIGNS[split] if is_new else REPEAT)


@cache
def known_deals() -> dict[str, str]:
    """By game, rules, difficulty and style. `scripts/deal-levels.py` writes them."""
    deals: dict[str, str] = json.loads((files("tilekeep") / "deals.json").read_text("utf-8"))
    return deals


@lru_cache(maxsize=32)
def supply_of(game: str, rules: int, difficulty: str, style: str) -> Supply:
    make = partial(generate, game, rules=rules, difficulty=difficulty, style=style)
    return Supply(make, known_deals().get(f"{game} {rules} {difficulty} {style}", ""))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
