"""Checks on the numbers that callers pass."""

import operator
from typing import SupportsIndex

from ._native import MAX_DEPTH

MOST_THREADS = 1024
LARGEST_U64 = 2**64 - 1
LONGEST_LINE = 2**31

Lengths = int | tuple[int, int] | None
# The range of lengths, whether lines are unique, and the range of answers.
Filters = tuple[list[int] | None, bool, list[int] | None]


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


def tile_range(name: str, tiles: tuple[int, int], least: int) -> list[int]:
    """The two ends of a range of tiles."""
    ends = [whole("a tile", tile, least, LARGEST_U64) for tile in tiles]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError(f"{name} is the smallest tile and then the largest, not {ends}")
    return ends


def filters(
    needs_moves: Lengths, unique: bool, answer: tuple[int, int] | None, depth: int | None
) -> Filters:
    """The filters for boards of up to `depth` moves, where None is no limit."""
    lengths = None
    if needs_moves is not None:
        fewest, most = needs_moves if isinstance(needs_moves, tuple) else (needs_moves,) * 2
        fewest = whole("needs_moves", fewest, 0, LONGEST_LINE if depth is None else depth)
        lengths = [fewest, whole("the end of needs_moves", most, fewest, LONGEST_LINE)]
    if unique and depth is None and (lengths is None or lengths[1] > MAX_DEPTH):
        raise ValueError(
            f"unique needs a limit on moves: a depth, or needs_moves up to {MAX_DEPTH}"
        )
    return lengths, bool(unique), None if answer is None else tile_range("answer", answer, 0)
