"""Making, reading and playing boards."""

import os
from collections.abc import Collection
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import (
    LARGEST_U64,
    MOST_THREADS,
    Lengths,
    filters,
    tile_range,
    whole,
    whole_or_none,
)
from ._native import MAX_DEPTH, MAX_SIZE
from ._portions import Place, Portion, map_portions
from ._sets import as_lines, as_set, texts

Source = str | os.PathLike[str] | bytes
Format = Literal["auto", "judge", "counted", "numbers", "grid", "json", "flat", "hex", "bitboard"]


def play(boards: ArrayLike, moves: ArrayLike, *, exponents: bool | None = None) -> NDArray[Any]:
    """The boards after some moves, as uint64 in the shape of `boards`.

    Boards of several sizes come as an array of objects, as from `read`.

    Args:
        boards: As for `answers`.
        moves: One line for all boards, such as "LUR", or an array with a line for each, such as
            the `moves` of `solve`.
        exponents: The cells are exponents, both those given and those returned.

    >>> play([[2, 2], [4, 0]], "LU").tolist()
    [[8, 0], [0, 0]]
    """
    given = as_set(boards)
    lines = as_lines(moves, given)
    sizes = {group.boards.shape[-1] for group in given.groups}
    if is_mixed := len(sizes) > 1:
        played = items = np.empty(given.shape, object)
    else:
        played = np.empty((*given.shape, max(sizes), max(sizes)), np.uint64)
        items = played.reshape(-1, *played.shape[-2:])

    def play_portion(portion: Portion, place: Place) -> None:
        own = lines.flat[place if lines.ndim else slice(1)]
        # A missing line is refused as what it was given as, such as "nan".
        words = [str(own[at]) if text is None else text for at, text in enumerate(texts(own))]
        ranks = _native.play(portion, words)
        cells = np.empty((portion.count, portion.size, portion.size), np.uint64)
        _fill(cells, ranks, bool(exponents))
        items[place] = _objects(cells) if is_mixed else cells

    list(map_portions(play_portion, given, exponents))
    return played


def generate(
    count: int,
    size: int = 4,
    *,
    seed: int = 1,
    family: Literal["dense", "sparse", "small"] = "dense",
    density: float | None = None,
    tiles: tuple[int, int] | None = None,
    depth: int | Literal["unlimited"] = 5,
    needs_moves: Lengths = None,
    balanced: bool = False,
    unique: bool = False,
    distinct: bool = False,
    threads: int | None = None,
) -> NDArray[np.uint32]:
    """Random boards of shape (count, size, size): those that `tilemax gen` makes from `seed`.

    Args:
        family: Tiles 2 to 1024 with a tenth ("dense") or half ("sparse") of the cells empty, or
            tiles 2 to 8 with a tenth empty ("small").
        density: The chance that a cell holds a tile, in place of the family's.
        tiles: The smallest and the largest tile, in place of the family's.
        depth: The depth that `needs_moves` and `unique` are for.
        needs_moves: Keeps the boards whose best line has this many moves, or from the first of a
            pair to the second.
        balanced: Makes as many boards of each length in that range.
        unique: Keeps the boards with one shortest line, up to the side of its last move.
        distinct: Keeps no board that is a rotation or reflection of an earlier one.
        threads: The number of threads, or None for one a core. It changes no board.

    Raises:
        ValueError: A setting is bad, or too few boards pass the filters.

    >>> generate(1000, 8, seed=7).shape
    (1000, 8, 8)
    """
    count, size = whole("count", count, 0, LARGEST_U64), whole("size", size, 1, MAX_SIZE)
    limit = None if depth == "unlimited" else whole("depth", depth, 0, MAX_DEPTH)
    recipe: dict[str, object] = {
        "size": size,
        "seed": whole("seed", seed, 0, LARGEST_U64),
        "family": family,
        "density": density,
        "tiles": None if tiles is None else tile_range("tiles", tiles, 1),
        "depth": limit,
        "filter": filters(needs_moves, unique, None, limit),
        "balanced": bool(balanced),
        "distinct": bool(distinct),
        "threads": whole_or_none("threads", threads, 1, MOST_THREADS),
    }
    # This comes first, so that too large a count fails at once.
    boards = np.empty((count, size, size), np.uint32)
    _fill(boards, _native.generate(count, recipe))
    return boards


@overload
def read(
    source: Source,
    *,
    format: Format = ...,
    size: int | None = ...,
    board: str | None = ...,
    exponents: bool | None = ...,
    encoding: str | None = ...,
    skip: int = ...,
    take: int | None = ...,
    return_sizes: Literal[False] = ...,
) -> NDArray[Any]: ...


@overload
def read(
    source: Source,
    *,
    format: Format = ...,
    size: int | None = ...,
    board: str | None = ...,
    exponents: bool | None = ...,
    encoding: str | None = ...,
    skip: int = ...,
    take: int | None = ...,
    return_sizes: Literal[True],
) -> tuple[NDArray[np.uint32], NDArray[np.intp]]: ...


def read(
    source: Source,
    *,
    format: Format = "auto",
    size: int | None = None,
    board: str | None = None,
    exponents: bool | None = None,
    encoding: str | None = None,
    skip: int = 0,
    take: int | None = None,
    return_sizes: bool = False,
) -> NDArray[Any] | tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """The tiles of whatever the command reads, in the shape (B, N, N).

    They are uint32. Boards of several sizes come as an array of objects, each of shape (N, N).

    Args:
        source: The path of a file or a folder, or the bytes of a file.
        format: How to read it, where its shape cannot be told.
        size: With format="flat": the board is the size² columns that a header numbers, or else the
            first size².
        board: The column or field that holds the board, such as "obs.grid" or "c0:c15".
        exponents: A cell k in the file stands for the tile 2 ** k, and 0 for none. With None the
            cells are tiles, but outside judge format a board with a 1 and nothing above 17 is refused.
        encoding: The text's encoding, if it is not UTF-8 and has no byte-order mark.
        skip, take: Passes over the first `skip` boards, and stops after `take` more.
        return_sizes: Pads each board to the largest size, with empty cells below and to the right,
            and also returns each board's own size. Padding changes no answer and no best line.

    Raises:
        ValueError: The input is bad. The message has the file, the line and the column.

    >>> read(b"2 2\\n4 0\\n").tolist()
    [[[2, 2], [4, 0]]]
    """
    size = whole_or_none("size", size, 1, MAX_SIZE)
    if size is not None and format != "flat":
        raise ValueError("size needs format='flat'")
    if not isinstance(source, bytes):
        source = os.fspath(source)
        os.stat(source)  # A missing file is Python's own FileNotFoundError.
    # The reader knows the web's names for encodings, and always heeds a byte-order mark.
    label = encoding and encoding.lower().replace("_", "-").removesuffix("-sig")
    settings: dict[str, object] = {
        "format": format,
        "size": size,
        "board": board,
        "exponents": None if exponents is None else bool(exponents),
        "encoding": label,
        "skip": whole("skip", skip, 0, LARGEST_U64),
        "take": LARGEST_U64 if take is None else whole("take", take, 0, LARGEST_U64),
    }
    ranks, size_bytes = _native.read(source, settings)
    sizes = np.frombuffer(size_bytes, np.uint8).astype(np.intp)
    widest = int(sizes.max(initial=1))
    boards = np.empty((len(sizes), widest, widest), np.uint32)
    _fill(boards, ranks)
    if return_sizes:
        return boards, sizes
    if np.all(sizes == widest):
        return boards
    return _objects([padded[:own, :own].copy() for padded, own in zip(boards, sizes, strict=True)])


def _objects(boards: Collection[NDArray[Any]]) -> NDArray[np.object_]:
    return np.fromiter(boards, object, len(boards))


def _fill(cells: NDArray[Any], ranks: bytes, exponents: bool | None = None) -> None:
    own_ranks = np.frombuffer(ranks, np.uint8).reshape(cells.shape)
    if exponents:
        cells[...] = np.maximum(own_ranks, 1) - 1
    else:
        np.left_shift(1, own_ranks, out=cells, dtype=cells.dtype)
        cells >>= 1
