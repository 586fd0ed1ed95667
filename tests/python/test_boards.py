"""`generate`, `read` and `play`."""

import gzip

import numpy as np
import pytest

import tilemax


@pytest.mark.parametrize(
    "settings, flags",
    [
        ({}, ""),
        ({"size": 7, "seed": 9, "family": "sparse"}, "--size 7 --seed 9 --family sparse"),
        ({"density": 0.3, "tiles": (1, 2**30)}, "--density 0.3 --tiles 1..1073741824"),
        ({"depth": 4, "needs_moves": 3, "unique": True}, "--depth 4 --needs-moves 3 --unique"),
        ({"size": 2, "family": "small", "distinct": True}, "--size 2 --family small --distinct"),
    ],
)
def test_generate_makes_the_commands_boards(command, tmp_path, settings, flags):
    command("gen", "--count=30", "--format=npy", "-o", tmp_path / "made.npy", *flags.split())
    made = tilemax.generate(30, **settings)
    assert made.dtype == np.uint32 and np.array_equal(made, np.load(tmp_path / "made.npy"))


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"size": 33}, "size is from 1 to 32"),
        ({"tiles": (3, 8)}, "powers of two"),
        ({"tiles": np.array([8, 2])}, "the smallest tile and then the largest"),
        ({"density": 2}, "from 0 to 1"),
        ({"needs_moves": 6}, "needs_moves is from 0 to 5, not 6"),
    ],
)
def test_generate_refuses_bad_settings(settings, words):
    with pytest.raises(ValueError, match=words):
        tilemax.generate(1, **settings)


@pytest.mark.parametrize(
    "content, settings",
    [
        (b"2\r\n2 2\r\n4 0\r\n", {}),
        (gzip.compress(b"2,2\n4,0\n", mtime=0), {}),
        ("2\t2\n4\t0".encode("utf-16"), {}),
        ('{"id": "판", "board": [[2, 2], [4, 0]]}'.encode("cp949"), {"encoding": "cp949"}),
        ("2,2\n4,0".encode("utf_8_sig"), {"encoding": "utf_8_sig"}),
        (b"1,1,2,0,99\n", {"format": "flat", "size": 2, "exponents": True}),
    ],
)
def test_read_takes_paths_folders_and_bytes(tmp_path, content, settings):
    path = tmp_path / "보드.txt"
    path.write_bytes(content)
    for source in [path, str(path), tmp_path, content]:
        assert tilemax.read(source, **settings).tolist() == [[[2, 2], [4, 0]]]


def test_boards_of_mixed_sizes_are_padded_and_keep_their_solutions(command):
    text = command("gen", "--count=300", "--size=1..9")
    boards, sizes = tilemax.read(text.encode(), return_sizes=True)
    assert boards.shape == (300, 9, 9) and set(sizes) == set(range(1, 10))
    found = tilemax.solve(boards)
    rows = [f"{answer} {line or '-'}" for answer, line in np.broadcast(found.answers, found.moves)]
    assert rows == command("solve", "--moves", stdin=text).splitlines()


@pytest.mark.parametrize("seed", range(6))
def test_a_batch_gives_what_its_boards_give_one_at_a_time(seed):
    random = np.random.default_rng(seed)
    # The cells of the first two sets add up as those of boards of one size would.
    sizes = [[26, 6, 6, 6], [1, 7, 5], random.integers(1, 33, 5).tolist()][seed % 3]
    own = [tilemax.generate(1, size, seed=seed + at)[0] for at, size in enumerate(sizes)]
    boards, found = tilemax.read(str([one.tolist() for one in own]).encode(), return_sizes=True)
    assert found.tolist() == sizes
    for settings in [{}, {"backend": "cpu"}, {"backend": "reference"}, {"depth": "unlimited"}]:
        settings = {"depth": 3, **settings}
        alone = [tilemax.solve(one, **settings) for one in own]
        assert tilemax.answers(boards, **settings).tolist() == [one.answers for one in alone]
        if settings["depth"] != "unlimited":
            assert tilemax.solve(boards, **settings).moves.tolist() == [one.moves for one in alone]
    for moves in ["RD", random.choice(["L", "UR", ""], len(own))]:
        alone = map(tilemax.play, boards, np.broadcast_to(moves, len(own)))
        assert np.array_equal(tilemax.play(boards, moves), list(alone))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(), (6,), (3, 8), (2, 1, 5)])
def test_the_command_takes_the_same_arrays(command, tmp_path, shape, order):
    boards = tilemax.generate(int(np.prod(shape))).reshape(*shape, 4, 4)
    np.save(tmp_path / "boards.npy", np.asarray(boards, order=order))
    assert np.array_equal(tilemax.read(tmp_path / "boards.npy"), boards.reshape(-1, 4, 4))
    printed = command(tmp_path / "boards.npy").split()
    assert list(map(int, printed)) == np.ravel(tilemax.answers(boards)).tolist()


def test_read_gives_the_place_and_advice_in_pythons_terms(tmp_path):
    with pytest.raises(ValueError, match=r"<bytes>:3:3: board 1: 3 is not (?s:.*) exponents=True"):
        tilemax.read(b"2\n2 2\n4 3\n")
    with pytest.raises(ValueError, match="pass format='hex'"):
        tilemax.read(b"0x0123456789abcdef\n")
    with pytest.raises(FileNotFoundError):
        tilemax.read(tmp_path / "absent.txt")


def test_play_takes_one_line_or_one_for_each_board(command):
    boards = tilemax.generate(50, 5, family="small")
    expected = tilemax.read(command("play", "LURD", stdin=str(boards.tolist())).encode())
    lines = np.full(50, "LURD")
    for moves in ["l u r d", lines, lines.astype(">U9"), lines.astype("S"), lines.astype(object)]:
        assert np.array_equal(tilemax.play(boards, moves), expected)
    assert np.array_equal(tilemax.play(boards, [""] * 50), boards)
    assert tilemax.play([[30, 30], [1, 0]], "R", exponents=True).tolist() == [[0, 31], [0, 1]]
    assert tilemax.play(np.full((4, 4), 2**30), "LLUU")[0, 0] == 2**34


def test_play_refuses_bad_lines():
    with pytest.raises(ValueError, match='"LX" is not a move'):
        tilemax.play([[2]], "LX")
    with pytest.raises(ValueError, match=r'moves\[1\] is "nan"'):
        tilemax.play([[[2]], [[4]]], np.array(["L", np.nan], object))
    with pytest.raises(ValueError, match=r"moves has shape \(2,\)"):
        tilemax.play([[[2]]] * 3, ["L", "U"])
    assert tilemax.play([[2, 2], [4, 0]], ["L", "U"]).max() == 8
    with pytest.raises(TypeError, match="a line is letters"):
        tilemax.play([[2]], 3)
