"""Takes any set of boards through the extension, a portion at a time."""

import math
import numbers
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._native import BadCell, BadLine, InDoubt, Unsettled
from ._sets import BoardSet

Outcome = TypeVar("Outcome")
# Where some boards are among those of their set, in the order of a C array.
Place = slice | NDArray[np.intp]

# Enough to make a call's fixed cost small, and few enough to copy where that is needed.
MOST_CELLS = 1 << 23
NO_CELL = -1


@dataclass(frozen=True)
class Portion:
    """Boards in contiguous memory, in the order of a C array. `src/python/portion.rs` reads it."""

    cells: NDArray[np.uint8]
    kind: str
    cell_bytes: int
    is_big_endian: bool
    size: int
    count: int
    exponents: bool | None
    depths: bytes


@contextmanager
def filling(array: NDArray[np.uint64], place: Place) -> Iterator[NDArray[np.uint64]]:
    """The items at `place`, for the extension to fill. A run of them is filled where it lies."""
    part = array.reshape(-1)[place]
    yield part
    if not isinstance(place, slice):
        array.reshape(-1)[place] = part


def within(place: Place, start: int, stop: int) -> Place:
    """The place of some of the boards at `place`."""
    if isinstance(place, slice):
        return slice(place.start + start, place.start + stop)
    return place[start:stop]


def map_portions(
    work: Callable[[Portion, Place], Outcome],
    boards: BoardSet,
    exponents: bool | None,
    depths: NDArray[np.int8] | None = None,
) -> Iterator[Outcome]:
    """Gives `work` each portion and its place. Its errors get an index."""
    exponents = None if exponents is None else bool(exponents)
    for part, place in _placed_parts(boards):
        cells, size = _numbers(part), part.shape[-1]
        portion = Portion(
            cells=cells.reshape(-1).view(np.uint8),
            kind=cells.dtype.kind,
            cell_bytes=cells.itemsize,
            is_big_endian=cells.dtype.str[0] == ">",
            size=size,
            count=part.size // size**2,
            exponents=exponents,
            depths=b""
            if depths is None
            else (depths.flat[place] if depths.ndim else depths).tobytes(),
        )
        try:
            yield work(portion, place)
        except BadCell as error:
            board, cell = divmod(error.args[0], size * size)
            name = boards.subscript(_indices(place)[board], inner=divmod(cell, size))
            value = part.flat[error.args[0]]
            raise ValueError(_describe_cell(name, value, error.args[1], exponents)) from None
        except BadLine as error:
            name = boards.subscript(_indices(place)[error.args[0]], "moves")
            raise ValueError(f"{name} is {error.args[1]}") from None
        except (InDoubt, Unsettled) as error:
            kind = ValueError if isinstance(error, InDoubt) else RuntimeError
            name = boards.subscript(_indices(place)[error.args[0]])
            raise kind(f"{name}: {error.args[1]}") from None


def _indices(place: Place) -> NDArray[np.intp]:
    return np.arange(place.start, place.stop) if isinstance(place, slice) else place


def _placed_parts(boards: BoardSet) -> Iterator[tuple[NDArray[Any], Place]]:
    for group in boards.groups:
        start = 0
        for part in _parts(group.boards, MOST_CELLS):
            stop = start + part.size // part.shape[-1] ** 2
            yield part, slice(start, stop) if group.places is None else group.places[start:stop]
            start = stop


def _parts(boards: NDArray[Any], most_cells: int) -> Iterator[NDArray[Any]]:
    """Views that cover `boards` in order. Reshaping would copy an array with gaps, whole."""
    if boards.size == 0:
        return
    if boards.size <= most_cells:
        yield boards
    elif step := most_cells // boards[0].size:
        yield from (boards[start : start + step] for start in range(0, len(boards), step))
    else:
        for inner in boards:
            yield from _parts(inner, most_cells)


def _numbers(part: NDArray[Any]) -> NDArray[Any]:
    """`part` in contiguous memory, as numbers that the extension reads. Most arrays are so already."""
    if part.dtype.kind == "O":
        return np.ascontiguousarray(np.frompyfunc(_integer, 1, 1)(part), np.int32)
    if part.itemsize > 8:
        with np.errstate(over="ignore"):
            return np.ascontiguousarray(np.where(part.astype(float) == part, part, NO_CELL), float)
    return np.ascontiguousarray(part)


def _integer(cell: Any) -> int:
    is_number = isinstance(cell, numbers.Real) and not isinstance(cell, bool)
    is_whole = is_number and 0 <= cell < math.inf and cell == int(cell)
    return int(cell) if is_whole and int(cell) < 2**31 else NO_CELL


def _describe_cell(name: str, value: Any, expected: str, exponents: bool | None) -> str:
    shown = str(value) if isinstance(value, np.generic) else repr(value)
    may_be_exponent = not exponents and 0 < _integer(value) <= 30
    advice = "; if the cells are exponents, pass exponents=True" if may_be_exponent else ""
    return f"{name} is {shown}, which is not {expected}{advice}"
