"""Takes any set of boards through the extension, a portion at a time."""

import math
import numbers
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._native import BadCell, BadLine, InDoubt, Unsettled
from ._sets import UNLIMITED, BoardSet

Outcome = TypeVar("Outcome")
# Where some boards are among those of their set, in the order of a C array.
Place = slice | NDArray[np.intp]

# Enough to make a call's fixed cost small, and few enough to stay in a core's cache.
CELLS_A_THREAD = 1 << 20
MOST_CELLS = 1 << 23
NO_CELL = -1


@dataclass(frozen=True)
class Portion:
    """Boards as integers in this machine's byte order, in the order of a C array."""

    cells: bytes
    is_signed: bool
    cell_bytes: int
    size: int
    exponents: bool | None
    depth: int | None


def native_lines(lines: NDArray[Any], place: Place) -> NDArray[np.str_]:
    """Some of `lines`, as strings of one width in this machine's byte order."""
    own = lines.flat[place]
    own = np.asarray(own if own.dtype.kind == "U" else own.tolist(), np.str_)
    return own.astype(own.dtype.newbyteorder("="), copy=False)


def within(place: Place, start: int, stop: int) -> Place:
    """The place of some of the boards at `place`."""
    if isinstance(place, slice):
        return slice(place.start + start, place.start + stop)
    return place[start:stop]


def map_portions(
    work: Callable[[Portion, Place], Outcome],
    boards: BoardSet,
    exponents: bool | None,
    most_cells: int,
    depths: NDArray[np.int8] | None = None,
) -> Iterator[Outcome]:
    """Gives `work` each portion and its place. Its errors get an index."""
    exponents = None if exponents is None else bool(exponents)
    for part, place, depth in _by_depth(boards, most_cells, depths):
        cells, size = _integers(part), part.shape[-1]
        moves = None if depth == UNLIMITED else depth
        is_signed = cells.dtype.kind == "i"
        try:
            yield work(
                Portion(cells.tobytes(), is_signed, cells.itemsize, size, exponents, moves), place
            )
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


def _by_depth(
    boards: BoardSet, most_cells: int, depths: NDArray[np.int8] | None
) -> Iterator[tuple[NDArray[Any], Place, int]]:
    """Boards of one size and one depth, with their place and that depth."""
    for group in boards.groups:
        size, start = group.boards.shape[-1], 0
        for part in _parts(group.boards, most_cells):
            stop = start + part.size // size**2
            place = slice(start, stop) if group.places is None else group.places[start:stop]
            start = stop
            if depths is None or depths.ndim == 0:
                yield part, place, 0 if depths is None else int(depths)
                continue
            own = depths.flat[place]
            for depth in np.unique(own):
                is_wanted = own == depth
                yield (
                    part.reshape(-1, size, size)[is_wanted],
                    _indices(place)[is_wanted],
                    int(depth),
                )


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


def _integers(part: NDArray[Any]) -> NDArray[Any]:
    """`part` as contiguous native integers, with NO_CELL for whatever is no integer."""
    if part.dtype.kind in "iu":
        return np.ascontiguousarray(part, part.dtype.newbyteorder("="))
    if part.dtype.kind == "O":
        return np.asarray(np.frompyfunc(_integer, 1, 1)(part), np.int32)
    with np.errstate(invalid="ignore"):
        cells = part.astype(np.int32, order="C")
    cells[cells != part] = NO_CELL
    return cells


def _integer(cell: Any) -> int:
    is_number = isinstance(cell, numbers.Real) and not isinstance(cell, bool)
    is_whole = is_number and 0 <= cell < math.inf and cell == int(cell)
    return int(cell) if is_whole and int(cell) < 2**31 else NO_CELL


def _describe_cell(name: str, value: Any, expected: str, exponents: bool | None) -> str:
    shown = str(value) if isinstance(value, np.generic) else repr(value)
    may_be_exponent = not exponents and 0 < _integer(value) <= 30
    advice = "; if the cells are exponents, pass exponents=True" if may_be_exponent else ""
    return f"{name} is {shown}, which is not {expected}{advice}"
