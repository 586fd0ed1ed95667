"""Work on whole sets, against the command."""

import json
import subprocess
import sys

import numpy as np
import pytest

import tilemax

BOARDS = tilemax.generate(20_000, 3, family="small")


@pytest.fixture
def run(tmp_path):
    np.save(tmp_path / "boards.npy", BOARDS)

    def command(*words):
        words = [sys.executable, "-m", "tilemax", *words, "boards.npy"]
        return subprocess.check_output(words, cwd=tmp_path, text=True)

    return command


@pytest.mark.parametrize("depth", [1, 5, "unlimited"])
def test_each_move_is_the_answer_after_that_move(run, tmp_path, depth):
    boards = BOARDS[:2000]
    values, lines = tilemax.each_move(boards, depth), tilemax.each_line(boards, depth)
    for index, first in enumerate("UDLR"):
        after = tilemax.play(boards, first)
        rest = tilemax.solve(after, depth if depth == "unlimited" else depth - 1)
        is_move = (after != boards).any(axis=(1, 2))
        assert 0 < is_move.sum() < len(boards)
        assert (values[:, index] == rest.answers * is_move).all()
        assert (lines[:, index] == np.where(is_move, np.char.add(first, rest.moves), "")).all()
    for flags in [[], ["--moves"]]:
        run("solve", "--each-move", *flags, f"-d{depth}", "--take=2000", "--format=npy", "-oout")
        saved = np.load(tmp_path / "out")
        assert (saved["each_move"] == values).all()
        assert (saved["answer"] == tilemax.answers(boards, depth)).all()
    assert (saved["each_line"] == lines).all()
    assert (saved["moves"] == tilemax.solve(boards, depth).moves).all()


@pytest.mark.parametrize("shape", [(), (0,), (2, 3)])
def test_results_have_the_shape_of_the_boards(shape):
    boards = np.full((*shape, 2, 2), 2)
    assert tilemax.each_move(boards).shape == tilemax.each_line(boards).shape == (*shape, 4)
    assert tilemax.filter_mask(boards).shape == tilemax.check_moves(boards, "LU").shape == shape
    assert tilemax.check_moves(boards, "LU").all()
    assert tilemax.summary(boards).boards == np.prod(shape)


def test_the_summary_is_the_commands(run):
    summary = json.loads(json.dumps(vars(tilemax.summary(BOARDS))))
    assert summary == json.loads(run("summary", "--format=json"))


@pytest.mark.parametrize(
    "flags, filters",
    [
        (["--distinct"], {"distinct": True}),
        (["--unique", "--needs-moves=4"], {"unique": True, "needs_moves": 4}),
        (["--answer=8..16", "--distinct"], {"answer": (8, 16), "distinct": True}),
    ],
)
def test_the_mask_keeps_what_the_command_keeps(run, flags, filters):
    kept = BOARDS[tilemax.filter_mask(BOARDS, **filters)]
    assert 0 < len(kept) < len(BOARDS)
    assert np.array_equal(kept, tilemax.read(run("filter", *flags).encode()))


def test_lines_are_judged_in_their_own_places():
    best = tilemax.solve(BOARDS).moves
    lengths, longer = np.char.str_len(best), np.char.add(best, "U")
    assert tilemax.check_moves(BOARDS, best, shortest=True).all()
    assert (tilemax.check_moves(BOARDS, longer) == (lengths < 5)).all()
    assert not tilemax.check_moves(BOARDS, longer, shortest=True).any()
    assert (tilemax.check_moves(BOARDS, "") == (lengths == 0)).all()
    best[19_000] = "X"
    assert np.flatnonzero(~tilemax.check_moves(BOARDS, best)).tolist() == [19_000]
    with pytest.raises(ValueError, match=r"moves\[19000\]"):
        tilemax.play(BOARDS, best)


@pytest.mark.parametrize("order", "CF")
def test_read_takes_a_shard(tmp_path, order):
    np.save(tmp_path / "boards.npy", np.asarray(BOARDS, order=order))
    assert np.array_equal(tilemax.read(tmp_path / "boards.npy", skip=7, take=9), BOARDS[7:16])
    assert np.array_equal(tilemax.read(tmp_path / "boards.npy", skip=19_999), BOARDS[-1:])
    assert len(tilemax.read(tmp_path / "boards.npy", skip=20_000)) == 0


def test_bad_settings_are_refused():
    with pytest.raises(ValueError, match="1 or more"):
        tilemax.each_move(BOARDS, 0)
    with pytest.raises(ValueError, match="needs a limit"):
        tilemax.filter_mask(BOARDS, "unlimited", unique=True)
    with pytest.raises(ValueError, match="needs_moves is from 0 to 5"):
        tilemax.filter_mask(BOARDS, needs_moves=6)


def test_check_gives_the_commands_verdicts(tmp_path):
    boards = BOARDS[:600]
    best = tilemax.solve(boards)
    forms = [str, lambda line: line + "U", list, lambda _: "←↑", lambda _: "dunno", lambda _: None]
    moves = [forms[at % 6](str(line)) for at, line in enumerate(best.moves)]
    answers = [[int(answer), None, None, 2, None][at % 5] for at, answer in enumerate(best.answers)]
    records = zip(boards.tolist(), moves, answers)
    path = tmp_path / "replies.jsonl"
    path.write_text(
        "\n".join(json.dumps(dict(zip(("board", "moves", "answer"), r))) for r in records)
    )
    for shortest in (False, True):
        flags = ["--shortest"] * shortest
        words = [sys.executable, "-m", "tilemax", "check", path, "--append", *flags]
        printed = subprocess.run(words, capture_output=True, check=False).stdout
        rows = [json.loads(row) for row in printed.splitlines()]
        found = tilemax.check(boards, moves=moves, answers=answers, shortest=shortest)
        assert found.verdicts.tolist() == [row["verdict"] for row in rows]
        assert found.reached.tolist() == [row["reached"] or 0 for row in rows]
        assert set(found.verdicts) == {"right", "wrong", "unreadable", "missing"}


@pytest.mark.parametrize("depth", [5, "unlimited"])
def test_a_balanced_set_has_as_many_of_each_length(depth):
    boards = tilemax.generate(90, depth=depth, needs_moves=(3, 5), balanced=True)
    assert tilemax.summary(boards, depth).lengths == {3: 30, 4: 30, 5: 30}
    assert tilemax.filter_mask(boards, depth, needs_moves=(4, 9 if depth != 5 else 5)).sum() == 60
    with pytest.raises(ValueError, match="9 moves"):
        tilemax.generate(10, 2, depth=9, needs_moves=(2, 9), balanced=True)
