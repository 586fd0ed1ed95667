"""The wheel that `.ci/test` built, as someone with no Rust gets it."""

import subprocess
import venv
from pathlib import Path


def test_the_wheel_gives_the_module_and_the_command_with_no_rust(tmp_path):
    (wheel,) = (Path(__file__).parents[2] / "target/test-wheel").glob("tilemax-*-cp310-abi3-*.whl")
    venv.create(tmp_path, with_pip=True)
    subprocess.run([tmp_path / "bin/pip", "install", "--quiet", wheel], check=True)

    def run(*arguments):
        alone = {"cwd": tmp_path, "env": {"PATH": str(tmp_path / "bin")}}
        return subprocess.check_output(arguments, input=b"2 2\n4 0\n", **alone)

    assert run("tilemax", "--moves") == b"8 LU\n"
    assert run("python", "-c", "import tilemax; print(tilemax.answers([[2, 2], [4, 0]]))") == b"8\n"
    assert list(tmp_path.glob("lib/*/site-packages/tilemax/py.typed"))
