"""Each method of `Solver` as a function, for one call."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Lengths
from ._solver import Backend, Depth, Solutions, Solver, Summary, Verdicts


def answers(
    boards: ArrayLike,
    depth: Depth = 5,
    *,
    exponents: bool | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
) -> NDArray[np.uint64]:
    """The largest tile within reach on each board, in the shape `boards.shape[:-2]`.

    Args:
        boards: Anything that NumPy turns into an array of shape (..., N, N), with N up to 32.
            Or a list, or a pandas, Polars or Arrow column, of boards that may differ in size.
            A cell is 0 or a power of two up to 2 ** 30, of any integer or float type.
        exponents: A cell k stands for the tile 2 ** k, and 0 for none. Answers are still tiles.
            With None the cells are tiles, but a board with a 1 and nothing above 17 is refused.
        depth, backend, threads: As for `Solver`, which is faster over many small calls.

    Raises:
        ValueError: A cell is bad. The message has its index.
        RuntimeError: backend="gpu" failed, or depth="unlimited" found no proof for a board.

    >>> int(answers([[1, 1], [2, 0]], exponents=True))
    8
    """
    return Solver(depth, backend=backend, threads=threads).answers(boards, exponents=exponents)


def solve(
    boards: ArrayLike,
    depth: Depth = 5,
    *,
    exponents: bool | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
) -> Solutions:
    """Each board's answer and best line. The arguments and errors are those of `answers`.

    >>> solve([[[2, 2], [4, 0]], [[64, 0], [0, 0]]]).moves.tolist()
    ['LU', '']
    """
    return Solver(depth, backend=backend, threads=threads).solve(boards, exponents=exponents)


def each_move(
    boards: ArrayLike,
    depth: Depth = 5,
    *,
    exponents: bool | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
) -> NDArray[np.uint64]:
    """The largest tile that each first move leads to, in the shape `boards.shape[:-2] + (4,)`.

    The order is U, D, L, R, and a move that changes nothing has 0. The depth counts the first
    move, so it is 1 or more. The arguments and errors are those of `answers`.

    >>> each_move([[2, 2], [4, 0]], depth=2).tolist()
    [0, 4, 8, 8]
    """
    return Solver(depth, backend=backend, threads=threads).each_move(boards, exponents=exponents)


def each_line(
    boards: ArrayLike,
    depth: Depth = 5,
    *,
    exponents: bool | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
) -> NDArray[np.str_]:
    """The best line that starts with each move, as for `each_move`, with "" for none.

    >>> each_line([[2, 2], [4, 0]], depth=2).tolist()
    ['', 'D', 'LU', 'RU']
    """
    return Solver(depth, backend=backend, threads=threads).each_line(boards, exponents=exponents)


def summary(
    boards: ArrayLike,
    depth: Depth = 5,
    *,
    exponents: bool | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
) -> Summary:
    """How many boards have each answer and length of best line. The arguments are as for `answers`.

    >>> summary([[[2, 2], [4, 0]], [[8, 0], [0, 0]]])
    Summary(boards=2, sizes={2: 2}, answers={8: 2}, lengths={0: 1, 2: 1})
    """
    return Solver(depth, backend=backend, threads=threads).summary(boards, exponents=exponents)


def filter_mask(
    boards: ArrayLike,
    depth: Depth = 5,
    *,
    needs_moves: Lengths = None,
    unique: bool = False,
    answer: tuple[int, int] | None = None,
    distinct: bool = False,
    exponents: bool | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Whether each board passes the filters of `tilemax filter`, so that `boards[mask]` keeps it.

    Args:
        needs_moves, unique, distinct: As for `generate`.
        answer: The smallest and the largest answer to keep.
        boards, depth, exponents, backend, threads: As for `answers`.

    >>> filter_mask([[[2, 2], [4, 0]], [[8, 0], [0, 0]]], needs_moves=2).tolist()
    [True, False]
    """
    return Solver(depth, backend=backend, threads=threads).filter_mask(
        boards,
        needs_moves=needs_moves,
        unique=unique,
        answer=answer,
        distinct=distinct,
        exponents=exponents,
    )


def check(
    boards: ArrayLike,
    depth: Depth = 5,
    *,
    moves: ArrayLike | None = None,
    answers: ArrayLike | None = None,
    shortest: bool = False,
    exponents: bool | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
) -> Verdicts:
    """The verdict of `tilemax check` on what is claimed for each board.

    Args:
        moves: A line for each board, or one for all: letters, words or arrows, as a string or a
            list. None, NaN and NA claim nothing.
        answers: An answer for each board, likewise.
        shortest: Each board must have a line, and no other may be shorter.
        boards, depth, exponents, backend, threads: As for `answers`.

    >>> found = check([[[2, 2], [4, 0]]] * 4, moves=["right down", "L", "eight?", None])
    >>> found.verdicts.tolist(), found.reached.tolist()
    (['right', 'wrong', 'unreadable', 'missing'], [8, 4, 0, 0])
    """
    solver = Solver(depth, backend=backend, threads=threads)
    return solver.check(
        boards, moves=moves, answers=answers, shortest=shortest, exponents=exponents
    )


def check_moves(
    boards: ArrayLike,
    moves: ArrayLike,
    depth: Depth = 5,
    *,
    shortest: bool = False,
    exponents: bool | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Whether each claimed line reaches its board's answer within the depth.

    That is, whether `check` finds it "right".

    Args:
        moves: One line for all boards, or an array with a line for each.
        shortest: A line that is longer than the best one is wrong too.
        boards, depth, exponents, backend, threads: As for `answers`.

    >>> check_moves([[[2, 2], [4, 0]]] * 3, ["RD", "L", "DULU"], shortest=True).tolist()
    [True, False, False]
    """
    solver = Solver(depth, backend=backend, threads=threads)
    return solver.check_moves(boards, moves, shortest=shortest, exponents=exponents)
