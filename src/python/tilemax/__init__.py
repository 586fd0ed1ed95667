"""Solves Baekjoon 12100, "2048 (Easy)", on NumPy arrays.

The answer to a board is the largest tile that five moves can make when no tile ever appears.

>>> import tilemax
>>> tilemax.answers([[[2, 2], [4, 0]], [[64, 0], [0, 0]]]).tolist()
[8, 64]
"""

import importlib
import os
import sys
from typing import TYPE_CHECKING

from ._native import VERSION

__all__ = [
    "Solutions",
    "Solver",
    "Summary",
    "Verdicts",
    "answers",
    "check",
    "check_moves",
    "each_line",
    "each_move",
    "filter_mask",
    "generate",
    "play",
    "read",
    "solve",
    "summary",
]
__version__ = VERSION

# Without a desktop session, Mesa's device-selection layer prints a complaint at start-up.
if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ:
    os.environ.setdefault("NODEVICE_SELECT", "1")

if TYPE_CHECKING:
    from ._boards import generate, play, read
    from ._calls import (
        answers,
        check,
        check_moves,
        each_line,
        each_move,
        filter_mask,
        solve,
        summary,
    )
    from ._solver import Solutions, Solver, Summary, Verdicts
else:
    # The command is in this package too, and importing NumPy would add a tenth of a second to it.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "._boards" if name in ("generate", "play", "read") else "._calls"
        return getattr(importlib.import_module(home, __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
