"""Every way of holding boards gives the same results, and a bad cell is named."""

import re
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

import tilemax

BOARDS = tilemax.generate(60, 4, tiles=(2, 64))
ANSWERS = tilemax.answers(BOARDS, backend="reference")
NUMBER_TYPES = [order + code for code in np.typecodes["AllInteger"] + "efdg" for order in "<>"]


@pytest.mark.parametrize("dtype", [*NUMBER_TYPES, object])
def test_every_number_type_gives_the_same_answers(dtype):
    found = tilemax.answers(BOARDS.astype(dtype))
    assert found.dtype == np.uint64 and np.array_equal(found, ANSWERS)


def test_any_strides_and_leading_shape():
    wide = np.full((120, 9, 9), 3)
    wide[::2, 1::2, 7::-2] = BOARDS
    unaligned = np.frombuffer(b"\0" + BOARDS.tobytes(), np.uint32, offset=1).reshape(-1, 4, 4)
    for boards in [wide[::2, 1::2, 7::-2], np.asfortranarray(BOARDS), unaligned, BOARDS.tolist()]:
        assert np.array_equal(tilemax.answers(boards), ANSWERS)
    turned = BOARDS.reshape(3, 4, 5, 4, 4).transpose(2, 0, 1, 3, 4)
    assert np.array_equal(tilemax.answers(turned), ANSWERS.reshape(3, 4, 5).transpose(2, 0, 1))


@pytest.mark.parametrize("shape", [(), (1,), (0,), (2, 0, 3)])
def test_results_have_the_leading_shape(shape):
    boards = np.broadcast_to([[2, 2], [4, 0]], (*shape, 2, 2))
    solved = tilemax.solve(boards)
    assert np.array_equal(tilemax.answers(boards), np.full(shape, 8))
    assert np.array_equal(solved.moves, np.full(shape, "LU"))
    assert solved.answers.shape == solved.shortest.shape == shape
    assert tilemax.play(boards, solved.moves).shape == boards.shape


@pytest.mark.parametrize("shape", [(30_000,), (2, 15_000), (600, 50)])
def test_a_large_view_is_solved_in_order_and_never_copied_whole(shape):
    boards = np.broadcast_to(BOARDS.astype(np.int8), (*shape, 60, 4, 4))
    tracemalloc.start()
    found = tilemax.answers(boards, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(found, np.broadcast_to(ANSWERS, (*shape, 60)))
    assert peak < found.nbytes + boards.size


def test_exponents_stand_for_tiles():
    exponents = np.log2(np.maximum(BOARDS, 1)).astype(np.int8)
    assert np.array_equal(tilemax.answers(exponents, exponents=True), ANSWERS)
    assert tilemax.answers(np.full((32, 32), 30), 10, exponents=True) == 2**40
    with pytest.raises(ValueError, match=r"\[0, 1\] is 31, which is not an exponent from 0 to 30"):
        tilemax.answers([[1, 31], [0, 0]], exponents=True)


@pytest.mark.parametrize(
    "dtype, value",
    [
        ("i1", -128),
        ("i2", -32768),
        ("i4", -(2**31)),
        ("u4", 2**31),
        ("i8", 2**32 + 2),
        (">u8", 2**32),
        ("f2", np.inf),
        ("f4", np.nan),
        ("f8", 2.5),
        ("f8", -2.0),
        ("f8", 2.0**32 + 2),
        ("g", 2 + np.finfo("g").eps * 2),
        (object, None),
        (object, "2"),
        (object, 10**30),
        (object, Fraction(5, 2)),
    ],
)
def test_a_bad_cell_is_named_by_its_index(dtype, value):
    boards = np.zeros((3, 5, 2, 2), dtype)
    boards[2, 1, 1, 0] = boards[2, 4, 0, 0] = value
    shown = repr(value) if dtype is object else str(boards[2, 1, 1, 0])
    for call in [tilemax.answers, tilemax.solve, lambda boards: tilemax.play(boards, "L")]:
        with pytest.raises(ValueError, match=re.escape(f"boards[2, 1, 1, 0] is {shown}, which")):
            call(boards)


@pytest.mark.parametrize("threads", [1, 3])
def test_the_first_bad_cell_is_found_far_into_an_array(threads):
    boards = np.zeros((300_000, 4, 4), np.int8)
    boards[250_001, 2, 3] = boards[290_000, 0, 0] = 5
    with pytest.raises(ValueError, match=r"boards\[250001, 2, 3\] is 5.*pass exponents=True"):
        tilemax.answers(boards, threads=threads)


@pytest.mark.parametrize(
    "boards, error, words",
    [
        (np.zeros((9, 16)), ValueError, r"reshape it to \(-1, 4, 4\)"),
        (np.zeros((33, 33)), ValueError, "N from 1 to 32"),
        (np.zeros((4, 0, 0)), ValueError, "N from 1 to 32"),
        (2, ValueError, r"shape \(\)"),
        ([[2, 2], [2]], ValueError, "not a square board"),
        ([["2"]], TypeError, "integers or floats"),
        (np.ones((2, 2), bool), TypeError, "holds bool"),
        (np.ones((2, 2), complex), TypeError, "holds complex"),
        (np.ma.masked_equal([[2, 4], [4, 2]], 4), ValueError, "masked"),
        ([np.ma.masked_equal([[2, 4], [4, 2]], 4)], ValueError, "masked"),
    ],
)
def test_what_is_not_boards_is_refused(boards, error, words):
    with pytest.raises(error, match=words):
        tilemax.answers(boards)
