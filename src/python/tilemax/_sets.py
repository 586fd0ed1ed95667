"""What callers give as boards, depths and lines, in one form."""

import math
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import DEFAULT_DEPTH, MAX_DEPTH, MAX_SIZE

UNLIMITED = -1


@dataclass(frozen=True)
class Group:
    """Boards of one size, in the shape (..., N, N), and their places if a set has others."""

    boards: NDArray[Any]
    places: NDArray[np.intp] | None = None


@dataclass(frozen=True)
class BoardSet:
    """`shape` is that of an array with an item for each board."""

    shape: tuple[int, ...]
    groups: list[Group]

    def subscript(self, place: int, name: str = "boards", inner: tuple[int, ...] = ()) -> str:
        """How the caller would write the item at `place`."""
        index = (*np.unravel_index(place, self.shape), *inner)
        return f"{name}[{', '.join(map(str, index))}]" if index else name

    def check_shape(self, name: str, values: NDArray[Any]) -> None:
        """Fails unless there is one value, or one for each board."""
        if values.ndim and values.shape != self.shape:
            raise ValueError(f"{name} has shape {values.shape}, but the boards need {self.shape}")


def as_set(boards: ArrayLike) -> BoardSet:
    """An array of shape (..., N, N), which is not copied, or a column of boards."""
    is_list = isinstance(boards, list | tuple)
    parts: Sequence[Any] = boards if isinstance(boards, list | tuple) else [boards]
    # A plain view of a masked array would show the values under its mask.
    if any(hasattr(kind, "filled") for kind in set(map(type, parts))) and any(
        map(np.ma.is_masked, parts)
    ):
        raise ValueError("boards has masked cells: if those are empty, use filled(0)")
    try:
        array = np.asarray(boards)
    except ValueError:
        if not is_list:
            raise
        return _column(parts, may_be_flat=False)
    # pandas, Polars and Arrow all give a column one axis, or no shape at all.
    is_column = not is_list and len(getattr(boards, "shape", [None])) == 1
    is_column &= any(hasattr(boards, name) for name in ("to_numpy", "iloc"))
    if array.dtype.kind == "O" and array.size and array.ndim == 1 or _holds_arrays(array):
        # A board from Parquet is itself an array of its rows.
        is_board = all(np.shape(row) == array.shape and not _holds_arrays(row) for row in array)
        if is_column or not is_board:
            return _column(parts if is_list else array.tolist(), may_be_flat=not is_list)
        array = np.array(array.tolist())
    elif is_column and not array.size:
        array = np.empty((0, 1, 1), np.uint8)
    elif is_column and array.ndim == 2:
        array = _square(array)
    return BoardSet(_checked(array).shape[:-2], [Group(array)])


def _holds_arrays(array: Any) -> bool:
    is_objects = isinstance(array, np.ndarray) and array.dtype.kind == "O" and array.size > 0
    return is_objects and isinstance(array.flat[0], np.ndarray)


def _square(flat: NDArray[Any]) -> NDArray[Any]:
    size = math.isqrt(flat.shape[1])
    if size * size != flat.shape[1]:
        raise ValueError(f"a flat board has N² cells, not {flat.shape[1]}")
    return flat.reshape(len(flat), size, size)


def _checked(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind not in "iufO":
        raise TypeError(f"boards holds {array.dtype.name}, but cells are integers or floats")
    if array.ndim < 2 or array.shape[-1] != array.shape[-2] or not 0 < array.shape[-1] <= MAX_SIZE:
        side = round(array.shape[-1] ** 0.5) if array.ndim else 0
        is_flat = side > 1 and side * side == array.shape[-1]
        advice = f"; if each row is a board, reshape it to (-1, {side}, {side})" if is_flat else ""
        raise ValueError(
            f"boards has shape {array.shape}, not (..., N, N) with N from 1 to {MAX_SIZE}{advice}"
        )
    return array


def _column(boards: Sequence[Any], may_be_flat: bool) -> BoardSet:
    """Boards of any sizes, each a list of rows or perhaps of all its cells."""

    def stack(places: NDArray[np.intp]) -> NDArray[Any]:
        array = np.array([list(boards[place]) for place in places.tolist()])
        array = _square(array) if array.ndim == 2 and may_be_flat else array
        if array.ndim != 3:
            raise ValueError
        return _checked(array)

    def groups(places: NDArray[np.intp]) -> list[Group]:
        """Halving finds a bad board, and parts 4×4 boards from flat 2×2 ones."""
        try:
            return [Group(stack(places), places)]
        except (TypeError, ValueError):
            if len(places) > 1:
                return groups(places[: len(places) // 2]) + groups(places[len(places) // 2 :])
        board = boards[places[0]]
        advice = "; to read it as a list, use json.loads" if isinstance(board, str) else ""
        raise ValueError(
            f"boards[{places[0]}] is {board!r:.60}, which is not a square board "
            f"of up to {MAX_SIZE} rows{advice}"
        )

    lengths = np.array([len(board) if isinstance(board, Sized) else 0 for board in boards])
    parts = [groups(np.flatnonzero(lengths == length)) for length in np.unique(lengths)]
    return BoardSet((len(boards),), [group for part in parts for group in part])


def as_depths(depth: ArrayLike) -> NDArray[np.int8]:
    """One depth, or one for each board. There a missing one is the usual one, as in a file."""
    given = np.asarray(depth)

    def moves(value: Any) -> int:
        if isinstance(value, str) and value == "unlimited":
            return UNLIMITED
        if given.ndim and is_missing(value):
            return DEFAULT_DEPTH
        number = int(value) if given.ndim and isinstance(value, str) and value.isdigit() else value
        if number not in range(MAX_DEPTH + 1):
            raise ValueError(f"depth is from 0 to {MAX_DEPTH} or 'unlimited', not {value!r}")
        return int(number)

    if given.dtype.kind in "iu" and np.all((given >= 0) & (given <= MAX_DEPTH)):
        return given.astype(np.int8)
    return np.array([*map(moves, given.ravel().tolist())], np.int8).reshape(given.shape)


def is_missing(value: Any) -> bool:
    """Whether it is None, NaN or pandas' NA."""
    is_nan = isinstance(value, float | np.floating) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ == "NAType"


def as_lines(moves: ArrayLike, boards: BoardSet) -> NDArray[Any]:
    """`moves` as an array of one line, or of a line for each board."""
    lines = as_claims("moves", moves, boards)
    if lines.dtype.kind not in "USOT":
        raise TypeError(f"moves holds {lines.dtype.name}, but a line is letters, such as 'LUR'")
    return lines


def as_claims(name: str, claims: ArrayLike | None, boards: BoardSet) -> NDArray[Any]:
    """One claim, or one for each board. A line may itself be a list."""
    if isinstance(claims, list | tuple) and len(boards.shape) == 1:
        array = np.fromiter(claims, object, len(claims))
    else:
        array = np.asarray(claims)
    if array.ndim == len(boards.shape) + 1 and name == "moves" and array.dtype.kind in "USOT":
        lists = array.reshape(math.prod(array.shape[:-1]), array.shape[-1])
        array = np.fromiter(lists, object, len(lists)).reshape(array.shape[:-1])
    boards.check_shape(name, array)
    return array


def texts(claims: NDArray[Any]) -> list[str | None]:
    """Each claim as a file would state it, with None for a missing one."""

    def text(claim: Any) -> str | None:
        if isinstance(claim, list | tuple | np.ndarray):
            return " ".join(map(str, claim))
        if isinstance(claim, bytes):
            return claim.decode(errors="replace")
        return None if is_missing(claim) else str(claim)

    return [claim if type(claim) is str else text(claim) for claim in claims.tolist()]
