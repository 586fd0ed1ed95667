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
from typing import Any, Literal, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import MOST_THREADS, Lengths, filters, whole_or_none
from ._native import MAX_DEPTH, VERDICTS, Distinct, Engine, wait_for_abandoned
from ._portions import Outcome, Place, Portion, filling, map_portions, within
from ._sets import UNLIMITED, BoardSet, as_claims, as_depths, as_lines, as_set, texts

Depth = int | Literal["unlimited"] | ArrayLike
Backend = Literal["auto", "cpu", "gpu", "reference"]
Piece = tuple[bytes, bytes, bytes]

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


@dataclass(frozen=True, eq=False)
class Verdicts:
    """What `check` finds. Each field has an item for each board.

    Attributes:
        verdicts: "right", "wrong", "unreadable", "missing" or "unproved".
        reached: The largest tile after the claimed line, or 0 if there is none that can be read.
    """

    verdicts: NDArray[np.str_]
    reached: NDArray[np.uint64]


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
        depth: The most moves in a line: up to 16, or "unlimited".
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
        list(self._pieces(given, found, exponents))
        return found

    def solve(self, boards: ArrayLike, *, exponents: bool | None = None) -> Solutions:
        """As `tilemax.solve`, with this solver's settings."""
        found, lines, shortest = self._lines(as_set(boards), exponents, each_move=False)
        return Solutions(found, lines.reshape(found.shape), shortest)

    def each_move(self, boards: ArrayLike, *, exponents: bool | None = None) -> NDArray[np.uint64]:
        """As `tilemax.each_move`, with this solver's settings."""
        given = as_set(boards)
        found = np.empty((*given.shape, 4), np.uint64)
        answers = np.empty(given.shape, np.uint64)
        for place, (values, _, _) in self._pieces(given, answers, exponents, each_move=True):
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
        needs_moves: Lengths = None,
        unique: bool = False,
        answer: tuple[int, int] | None = None,
        distinct: bool = False,
        exponents: bool | None = None,
    ) -> NDArray[np.bool_]:
        """As `tilemax.filter_mask`, with this solver's settings."""
        given, seen = as_set(boards), Distinct()
        depth = None if UNLIMITED in self._depths else self._settings[0]
        wanted = filters(needs_moves, unique, answer, depth)
        mask = np.ones(given.shape, np.bool_)
        flags = mask.reshape(-1)

        def select(engine: Engine, portion: Portion, place: Place) -> None:
            passed = engine.filter(portion, wanted)
            flags[place] = np.frombuffer(passed, np.bool_)

        def drop_repeats(portion: Portion, place: Place) -> None:
            own = np.zeros_like(flags[place])
            own[seen.select(portion, flags[place].tobytes())] = True
            flags[place] = own

        if needs_moves is not None or unique or answer is not None or not distinct:
            list(self._map(select, given, exponents))
        if distinct:
            list(map_portions(drop_repeats, given, exponents))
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
        found = self._check(given, as_lines(moves, given), np.asarray(None), shortest, exponents)
        return np.asarray(found.verdicts == "right")

    def check(
        self,
        boards: ArrayLike,
        *,
        moves: ArrayLike | None = None,
        answers: ArrayLike | None = None,
        shortest: bool = False,
        exponents: bool | None = None,
    ) -> Verdicts:
        """As `tilemax.check`, with this solver's settings."""
        if moves is None and answers is None:
            raise TypeError("there is nothing to check: pass moves, answers or both")
        given = as_set(boards)
        claims = as_claims("moves", moves, given), as_claims("answers", answers, given)
        return self._check(given, *claims, shortest, exponents)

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
        for place, (_, moves, flags) in self._pieces(boards, found, exponents, True, each_move):
            lines = np.frombuffer(moves, np.uint8).reshape(len(flags), count, -1)
            if (lacking := lines.shape[2] - letters.shape[2]) > 0:
                letters = np.pad(letters, ((0, 0), (0, 0), (0, lacking)))
            letters[place, :, : lines.shape[2]] = lines
            shortest.reshape(-1)[place] = np.frombuffer(flags, np.bool_)
        return found, letters.view(f"U{letters.shape[2]}").reshape(-1, count), shortest

    def _check(
        self,
        boards: BoardSet,
        lines: NDArray[Any],
        answers: NDArray[Any],
        shortest: bool,
        exponents: bool | None,
    ) -> Verdicts:
        verdicts, reached = np.empty(boards.shape, np.uint8), np.empty(boards.shape, np.uint64)

        def judge(engine: Engine, portion: Portion, place: Place) -> None:
            def own(claims: NDArray[Any]) -> list[str | None]:
                return (
                    texts(claims.flat[place])
                    if claims.ndim
                    else texts(claims.reshape(1)) * portion.count
                )

            with filling(reached, place) as part:
                found = engine.check(portion, part, (own(answers), own(lines)), bool(shortest))
            verdicts.reshape(-1)[place] = np.frombuffer(found, np.uint8)

        list(self._map(judge, boards, exponents))
        return Verdicts(np.asarray(np.take(VERDICTS, verdicts)), reached)

    def _pieces(
        self,
        boards: BoardSet,
        answers: NDArray[np.uint64],
        exponents: bool | None,
        lines: bool = False,
        each_move: bool = False,
    ) -> Iterator[tuple[Place, Piece]]:
        """Fills `answers`, and gives each piece's place and what else `Engine.solve` found for it."""
        if each_move and 0 in self._depths:
            raise ValueError("a first move needs a depth of 1 or more")

        def solve(
            engine: Engine, portion: Portion, place: Place
        ) -> tuple[Place, list[tuple[int, Piece]]]:
            with filling(answers, place) as part:
                return place, engine.solve(portion, part, lines, each_move)

        for place, pieces in self._map(solve, boards, exponents):
            start = 0
            for count, piece in pieces:
                yield within(place, start, start + count), piece
                start += count

    def _map(
        self,
        work: Callable[[Engine, Portion, Place], Outcome],
        boards: BoardSet,
        exponents: bool | None,
    ) -> Iterator[Outcome]:
        """Gives `work` each portion of the boards, and its place among them."""
        boards.check_shape("depth", self._depths)
        engine = self._open()
        yield from map_portions(functools.partial(work, engine), boards, exponents, self._depths)
        if failure := engine.take_gpu_failure():
            warnings.warn(f"{failure}; the CPU finished the job", RuntimeWarning, stacklevel=4)
