"""Back ends, depths and settings."""

import doctest
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import tilemax

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("size", [1, 3, 4, 7])
@pytest.mark.parametrize("backend", ["auto", "cpu", "gpu"])
def test_every_back_end_matches_the_reference(backend, size):
    boards = tilemax.generate(40, size, seed=size, family="small")
    expected = tilemax.solve(boards, backend="reference")
    found = tilemax.solve(boards, backend=backend)
    assert np.array_equal(found.answers, expected.answers)
    assert np.array_equal(found.moves, expected.moves)
    assert np.array_equal(tilemax.answers(boards, backend=backend), expected.answers)


@pytest.mark.parametrize("depth", [0, 5, 12, "unlimited"])
def test_results_are_the_commands(command, depth):
    boards = tilemax.generate(30, 6, seed=3)
    text = command("solve", "--moves", "--format=jsonl", "-d", depth, stdin=str(boards.tolist()))
    rows, found = [json.loads(line) for line in text.splitlines()], tilemax.solve(boards, depth)
    assert found.answers.tolist() == [row["answer"] for row in rows]
    assert found.moves.tolist() == [row["moves"] for row in rows]
    assert found.shortest.tolist() == [row.get("shortest", True) for row in rows]
    assert np.array_equal(tilemax.answers(boards, depth), found.answers)
    assert np.array_equal(tilemax.play(boards, found.moves).max((1, 2)), found.answers)


def test_a_long_line_late_in_an_array_is_kept_whole():
    boards = np.zeros((70_000, 4, 4), np.int8)
    boards[0, 0, :2] = 2
    boards[-1] = [[16, 4, 8, 2], [4, 2, 32, 2], [64, 8, 64, 16], [32, 2, 16, 4]]
    found = tilemax.solve(boards, "unlimited", threads=1)
    assert (found.moves[0], found.moves[1], len(found.moves[-1])) == ("L", "", 22)


def test_a_solver_keeps_its_gpu_and_serves_many_threads():
    boards = tilemax.generate(400, 4).reshape(8, 50, 4, 4)
    with tilemax.Solver(backend="gpu", kernel="tree") as solver, ThreadPoolExecutor(4) as pool:
        engine = solver._engine
        assert np.array_equal(list(pool.map(solver.answers, boards)), tilemax.answers(boards))
        assert solver.adapter and solver._engine is engine
    assert tilemax.Solver(backend="cpu").adapter is None


def test_a_solver_keeps_its_settings_when_pickled_or_closed():
    solver = tilemax.Solver(1)
    solver.close()
    for own in [solver, pickle.loads(pickle.dumps(tilemax.Solver(1)))]:
        assert own.answers([[2, 2], [4, 0]]) == 4


@pytest.mark.parametrize(
    "settings, error, words",
    [
        ({"depth": 17}, ValueError, "depth is from 0 to 16"),
        ({"depth": -1}, ValueError, "depth is from 0 to 16"),
        ({"depth": 5.5}, ValueError, "or 'unlimited', not 5.5"),
        ({"depth": "deep"}, ValueError, "or 'unlimited'"),
        ({"depth": 17, "backend": "gpu"}, ValueError, "16"),
        ({"depth": "unlimited", "backend": "gpu"}, ValueError, "only the CPU"),
        ({"backend": "cuda"}, ValueError, "auto, cpu, gpu, reference"),
        ({"threads": 0}, ValueError, "threads is from 1"),
        ({"kernel": "fast"}, ValueError, "sequences, tree"),
        ({"backend": "gpu", "adapter": "no such card"}, RuntimeError, "no GPU adapter matches"),
    ],
)
def test_bad_settings_are_refused(settings, error, words):
    with pytest.raises(error, match=words):
        tilemax.Solver(**settings)


def test_the_examples_in_the_docs_hold(monkeypatch, tmp_path):
    from tilemax import _boards, _calls, _solver

    monkeypatch.chdir(tmp_path)
    outcomes = [doctest.testmod(module) for module in [tilemax, _boards, _calls, _solver]]
    outcomes.append(doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False))
    assert all(outcome.attempted > 0 and outcome.failed == 0 for outcome in outcomes)
