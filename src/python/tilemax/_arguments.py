"""Checks on the numbers that callers pass."""

import operator
from typing import SupportsIndex

MOST_THREADS = 1024


def whole(name: str, number: SupportsIndex, least: int, most: int) -> int:
    """`number`, if it is an integer in the range."""
    if isinstance(number, bool) or not isinstance(number, SupportsIndex):
        raise TypeError(f"{name} is an integer from {least} to {most}, not {number!r}")
    if not least <= operator.index(number) <= most:
        raise ValueError(f"{name} is from {least} to {most}, not {number}")
    return operator.index(number)


def whole_or_none(name: str, number: SupportsIndex | None, least: int, most: int) -> int | None:
    """As `whole`, where None stands for the default."""
    return None if number is None else whole(name, number, least, most)
