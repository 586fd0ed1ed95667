"""Columns of boards from pandas, Polars and Arrow, and a depth for each."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tilemax

SIZES = [4, 2, 3, 4, 5, 2, 4, 3]
BOARDS = [tilemax.generate(1, size, seed=seed)[0].tolist() for seed, size in enumerate(SIZES)]
DEPTHS = [0, 5, 2, 7, 1, 2, 0, 5]
COLUMNS = [
    pd.Series,
    lambda rows: pd.Series(rows, index=range(len(rows), 0, -1)),
    lambda rows: pa.table({"board": rows}).to_pandas()["board"],
    lambda rows: pa.table({"board": rows}).to_pandas(types_mapper=pd.ArrowDtype)["board"],
    pl.Series,
    pa.array,
    lambda rows: pa.chunked_array([rows[:3], rows[3:]]),
]


@pytest.mark.parametrize("column", [*COLUMNS, list])
def test_a_column_gives_what_its_boards_give_one_at_a_time(column):
    boards, depths = column(BOARDS), column(DEPTHS)
    alone = [tilemax.solve(board, depth) for board, depth in zip(BOARDS, DEPTHS)]
    best = tilemax.solve(boards, depths)
    assert best.answers.tolist() == [int(one.answers) for one in alone]
    assert best.moves.tolist() == [str(one.moves) for one in alone]
    assert tilemax.check_moves(boards, best.moves, depths).all()
    assert tilemax.each_move(boards).tolist() == [tilemax.each_move(b).tolist() for b in BOARDS]
    played = [board.tolist() for board in tilemax.play(boards, "RD")]
    assert played == [tilemax.play(board, "RD").tolist() for board in BOARDS]
    assert tilemax.summary(boards).sizes == {2: 2, 3: 2, 4: 3, 5: 1}


@pytest.mark.parametrize("column", [*COLUMNS, lambda rows: pl.Series(rows).list.to_array(16)])
def test_sixteen_flat_boards_in_a_column_are_not_one_board(column):
    boards = tilemax.generate(16)
    found = tilemax.answers(column(boards.reshape(16, 16).tolist()))
    assert np.array_equal(found, tilemax.answers(boards))


def test_one_item_of_a_column_is_one_board():
    column = pa.array(BOARDS).to_pandas()
    assert tilemax.answers(column[0]) == tilemax.answers(BOARDS[0])
    assert np.array_equal(tilemax.answers(list(column)), tilemax.answers(BOARDS))
    assert np.array_equal(tilemax.answers(column.to_numpy()), tilemax.answers(BOARDS))
    assert tilemax.answers(column[:0]).shape == (0,)


@pytest.mark.parametrize("column", [pd.Series, pl.Series, pa.array, list])
@pytest.mark.parametrize(
    "bad, message",
    [
        (None, r"boards\[8\] is None"),
        ([[2, 2], [4]], r"(?s)boards\[8\] is .* not a square board"),
        ([[2, 2], [4, 6]], r"boards\[8, 1, 1\] is 6"),
        ([[2, None], [4, 4]], r"boards\[8, 0, 1\] is (None|nan)"),
        ([[1, 1], [2, 0]], r"boards\[8\]: .*exponents=True, or exponents=False"),
    ],
)
def test_a_bad_board_is_named_by_its_row(column, bad, message):
    with pytest.raises(ValueError, match=message):
        tilemax.answers(column([*BOARDS, bad]))


def test_a_depth_may_be_missing_or_unlimited():
    hard = [[16, 4, 8, 2], [4, 2, 32, 2], [64, 8, 64, 16], [32, 2, 16, 4]]
    assert tilemax.answers([hard] * 3, [None, 16, "unlimited"]).tolist() == [64, 128, 256]
    assert tilemax.answers([hard] * 2, pd.Series([16, None], dtype="Int64")).tolist() == [128, 64]
    with pytest.raises(ValueError, match=r"depth has shape \(2,\), but the boards need \(3,\)"):
        tilemax.answers([hard] * 3, [1, 2])
    with pytest.raises(ValueError, match="not 17"):
        tilemax.answers([hard] * 2, [1, 17])


def test_the_first_of_two_equal_boards_is_kept_whatever_their_depths():
    mask = tilemax.filter_mask([BOARDS[0]] * 2, [5, 1], distinct=True)
    assert mask.tolist() == [True, False]


def test_read_gives_each_board_its_own_size():
    boards = tilemax.read(b'id,state\n1,[[64]]\n2,"[[2,2],[4,0]]"\n', board="state")
    assert [board.tolist() for board in boards] == [[[64]], [[2, 2], [4, 0]]]
    assert tilemax.each_move(boards).tolist() == [[0, 0, 0, 0], [0, 8, 8, 8]]
