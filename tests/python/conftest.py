import subprocess
import sys
import textwrap
from pathlib import Path

import pytest


@pytest.fixture
def command():
    """Runs the `tilemax` that was installed with the module, and returns what it prints."""

    def run(*arguments, stdin=""):
        program = Path(sys.executable).with_name("tilemax")
        return subprocess.check_output([program, *map(str, arguments)], input=stdin, text=True)

    return run


@pytest.fixture
def script():
    """Runs code in a new interpreter, which must end quietly, and returns the words it prints."""

    def run(code):
        code = "import os, signal, threading, time, numpy as np, tilemax\n" + textwrap.dedent(code)
        arguments = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", code]
        ran = subprocess.run(arguments, capture_output=True, text=True, timeout=120, check=False)
        assert (ran.returncode, ran.stderr) == (0, "")
        return ran.stdout.split()

    return run
