"""Checks of arguments, with errors that name them."""

from collections.abc import Collection
from numbers import Integral


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}, not {value}")
    return int(value)


def one_of(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
