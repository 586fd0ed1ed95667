"""The solver, and what it finds."""

import atexit
import functools
import math
import os
import warnings
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import LARGEST_U64, MOST_THREADS, tile_range, whole_or_none
from ._native import MAX_DEPTH, Distinct, Engine, wait_for_abandoned
from ._portions import (
    CELLS_A_THREAD,
    MOST_CELLS,
    Outcome,
    Place,
    Portion,
    map_portions,
    native_lines,
    within,
)
from ._sets import UNLIMITED, BoardSet, as_depths, as_lines, as_set

Depth = int | Literal["unlimited"] | ArrayLike
Backend = Literal["auto", "cpu", "gpu", "reference"]

_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


@atexit.register
def _close_engines() -> None:
    for engine in list(_engines):
        engine.close_for_exit()
    wait_for_abandoned()


@dataclass(frozen=True, eq=False)
class Solutions:
    """What `solve` finds. Each field has the shape `boards.shape[:-2]`.

    Attributes:
        answers: The largest tile within reach.
        moves: A line that reaches it, such as "LUR", or "" if no move is needed.
        shortest: Whether that is the best line: the shortest, and of those the first in the
            order U, D, L, R. It can be false only with depth="unlimited", beyond 4×4.
    """

    answers: NDArray[np.uint64]
    moves: NDArray[np.str_]
    shortest: NDArray[np.bool_]


@dataclass(frozen=True)
class Summary:
    """What `summary` finds. Each dictionary leads from a value to its number of boards."""

    boards: int
    sizes: dict[int, int]
    answers: dict[int, int]
    lengths: dict[int, int]


@final
class Solver:
    """Solves arrays of boards, and keeps its threads and its GPU from one call to the next.

    Threads may share it. In a forked process, or once unpickled, it starts its own threads.

    Args:
        depth: The most moves in a line: up to 16, up to 10 with backend="gpu", or "unlimited".
            An array or a column gives each board its own, with 5 for a missing one.
        backend: What solves the boards. All give the same results. "auto" starts on the CPU, and
            a hardware GPU joins when the work repays its start-up. "gpu" never falls back.
        threads: The number of CPU threads, or None for one a core.
        kernel: The GPU kernel, or None for the command's default.
        adapter: The GPU adapter to use: its number in `tilemax devices`, such as "2", or part of
            its name. None is the best one.

    Raises:
        RuntimeError: backend="gpu" finds no adapter that works.

    >>> with Solver(depth=10) as solver:
    ...     int(solver.answers([[2, 2], [4, 8]]))
    16
    """

    def __init__(
        self,
        depth: Depth = 5,
        *,
        backend: Backend = "auto",
        threads: int | None = None,
        kernel: Literal["sequences", "tree"] | None = None,
        adapter: str | None = None,
    ) -> None:
        self._depths = as_depths(depth)
        is_unlimited = UNLIMITED in self._depths
        if is_unlimited and backend == "gpu":
            raise ValueError("only the CPU searches with no limit: leave out backend='gpu'")
        threads = whole_or_none("threads", threads, 1, MOST_THREADS)
        deepest = MAX_DEPTH if is_unlimited else int(self._depths.max(initial=0))
        self._settings = (deepest, backend, threads, kernel, adapter)
        self._engine: Engine | None = None
        self._open()

    def answers(self, boards: ArrayLike, *, exponents: bool | None = None) -> NDArray[np.uint64]:
        """As `tilemax.answers`, with this solver's settings."""
        given = as_set(boards)
        found = np.empty(given.shape, np.uint64)
        for place, (answers, _, _, _) in self._pieces(given, exponents):
            found.reshape(-1)[place] = np.frombuffer(answers, "<u8")
        return found

    def solve(self, boards: ArrayLike, *, exponents: bool | None = None) -> Solutions:
        """As `tilemax.solve`, with this solver's settings."""
        found, lines, shortest = self._lines(as_set(boards), exponents, each_move=False)
        return Solutions(found, lines.reshape(found.shape), shortest)

    def each_move(self, boards: ArrayLike, *, exponents: bool | None = None) -> NDArray[np.uint64]:
        """As `tilemax.each_move`, with this solver's settings."""
        given = as_set(boards)
        found = np.empty((*given.shape, 4), np.uint64)
        for place, (_, values, _, _) in self._pieces(given, exponents, each_move=True):
            found.reshape(-1, 4)[place] = np.frombuffer(values, "<u8").reshape(-1, 4)
        return found

    def each_line(self, boards: ArrayLike, *, exponents: bool | None = None) -> NDArray[np.str_]:
        """As `tilemax.each_line`, with this solver's settings."""
        found, lines, _ = self._lines(as_set(boards), exponents, each_move=True)
        return lines[:, 1:].reshape((*found.shape, 4))

    def summary(self, boards: ArrayLike, *, exponents: bool | None = None) -> Summary:
        """As `tilemax.summary`, with this solver's settings."""
        given = as_set(boards)
        answers, lengths = Counter[int](), Counter[int]()
        for part in self._map(lambda engine, portion, _: engine.summary(portion), given, exponents):
            answers.update(dict(part[0]))
            lengths.update(dict(part[1]))
        sizes = Counter[int]()
        for group in given.groups:
            sizes += {group.boards.shape[-1]: math.prod(group.boards.shape[:-2])}
        counts = (dict(sorted(counter.items())) for counter in (sizes, answers, lengths))
        return Summary(answers.total(), *counts)

    def filter_mask(
        self,
        boards: ArrayLike,
        *,
        needs_moves: int | None = None,
        unique: bool = False,
        answer: tuple[int, int] | None = None,
        distinct: bool = False,
        exponents: bool | None = None,
    ) -> NDArray[np.bool_]:
        """As `tilemax.filter_mask`, with this solver's settings."""
        given, seen = as_set(boards), Distinct()
        if UNLIMITED in self._depths and (needs_moves is not None or unique):
            raise ValueError("needs_moves and unique need a limit on moves: give depth a number")
        moves = whole_or_none("needs_moves", needs_moves, 0, self._settings[0])
        ends = [0, LARGEST_U64] if answer is None else tile_range("answer", answer, 0)
        mask = np.ones(given.shape, np.bool_)
        flags = mask.reshape(-1)

        def select(engine: Engine, portion: Portion, place: Place) -> None:
            passed = engine.filter(portion, moves, bool(unique), ends)
            flags[place] = np.frombuffer(passed, np.bool_)

        def drop_repeats(portion: Portion, place: Place) -> None:
            own = np.zeros_like(flags[place])
            own[seen.select(portion, flags[place].tobytes())] = True
            flags[place] = own

        if moves is not None or unique or answer is not None or not distinct:
            list(self._map(select, given, exponents))
        # Which boards come first shows only when their depths do not part them.
        if distinct:
            list(map_portions(drop_repeats, given, exponents, CELLS_A_THREAD))
        return mask

    def check_moves(
        self,
        boards: ArrayLike,
        moves: ArrayLike,
        *,
        shortest: bool = False,
        exponents: bool | None = None,
    ) -> NDArray[np.bool_]:
        """As `tilemax.check_moves`, with this solver's settings."""
        given = as_set(boards)
        right = np.empty(given.shape, np.bool_)
        lines = np.broadcast_to(as_lines(moves, given), right.shape)

        def judge(engine: Engine, portion: Portion, place: Place) -> None:
            letters = native_lines(lines, place).tobytes()
            flags = engine.check_moves(portion, letters, bool(shortest))
            right.reshape(-1)[place] = np.frombuffer(flags, np.bool_)

        list(self._map(judge, given, exponents))
        return right

    @property
    def adapter(self) -> str | None:
        """The GPU adapter that is taking work now, if any. A software one is labelled so."""
        return self._open().adapter()

    def close(self) -> None:
        """Lets go of the threads and the GPU. A later call opens them again."""
        self._engine = None

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_engine": None}

    def _open(self) -> Engine:
        engine = self._engine
        if engine is None or engine.process != os.getpid():
            engine = self._engine = Engine(*self._settings)
            _engines.add(engine)
        return engine

    def _lines(
        self, boards: BoardSet, exponents: bool | None, each_move: bool
    ) -> tuple[NDArray[np.uint64], NDArray[np.str_], NDArray[np.bool_]]:
        """The answers, a row for each board of its line and any first moves', and their flags."""
        shape, count = boards.shape, 5 if each_move else 1
        found, shortest = np.empty(shape, np.uint64), np.empty(shape, np.bool_)
        # NumPy keeps a string as a row of 32-bit letters.
        letters = np.zeros((found.size, count, self._settings[0] or 1), np.uint32)
        for place, (answers, _, moves, flags) in self._pieces(boards, exponents, True, each_move):
            found.reshape(-1)[place] = np.frombuffer(answers, "<u8")
            lines = np.frombuffer(moves, np.uint8).reshape(len(flags), count, -1)
            if (lacking := lines.shape[2] - letters.shape[2]) > 0:
                letters = np.pad(letters, ((0, 0), (0, 0), (0, lacking)))
            letters[place, :, : lines.shape[2]] = lines
            shortest.reshape(-1)[place] = np.frombuffer(flags, np.bool_)
        return found, letters.view(f"U{letters.shape[2]}").reshape(-1, count), shortest

    def _pieces(
        self, boards: BoardSet, exponents: bool | None, lines: bool = False, each_move: bool = False
    ) -> Iterator[tuple[Place, tuple[bytes, bytes, bytes, bytes]]]:
        """Each piece's place among the boards, and what `Engine.solve` gives for it."""
        if each_move and 0 in self._depths:
            raise ValueError("a first move needs a depth of 1 or more")
        for place, pieces in self._map(
            lambda engine, portion, place: (place, engine.solve(portion, lines, each_move)),
            boards,
            exponents,
        ):
            start = 0
            for piece in pieces:
                stop = start + len(piece[0]) // 8
                yield within(place, start, stop), piece
                start = stop

    def _map(
        self,
        work: Callable[[Engine, Portion, Place], Outcome],
        boards: BoardSet,
        exponents: bool | None,
    ) -> Iterator[Outcome]:
        """Gives `work` each portion of the boards, and its place among them."""
        boards.check_shape("depth", self._depths)
        engine = self._open()
        cells = MOST_CELLS if engine.adapter() else min(CELLS_A_THREAD * engine.threads, MOST_CELLS)
        yield from map_portions(
            functools.partial(work, engine), boards, exponents, cells, self._depths
        )
        if failure := engine.take_gpu_failure():
            warnings.warn(f"{failure}; the CPU finished the job", RuntimeWarning, stacklevel=4)
