"""The extension. A rank is a byte: 0 for an empty cell, and r for the tile 2 ** (r - 1)."""

from typing import NoReturn, final

import numpy as np
from numpy.typing import NDArray

from ._arguments import Filters
from ._portions import Portion

__all__ = [
    "DEFAULT_DEPTH",
    "MAX_DEPTH",
    "MAX_SIZE",
    "VERDICTS",
    "VERSION",
    "BadCell",
    "BadLine",
    "Distinct",
    "Engine",
    "InDoubt",
    "Unsettled",
    "generate",
    "play",
    "read",
    "run_command",
    "wait_for_abandoned",
]

DEFAULT_DEPTH: int
MAX_DEPTH: int
MAX_SIZE: int
VERDICTS: list[str]
VERSION: str

class BadCell(ValueError):
    """Its arguments are the cell's place in the portion, and what a cell may hold."""

class BadLine(ValueError):
    """Its arguments are the board's place in the portion, and its line with the fault."""

class InDoubt(ValueError):
    """Its arguments are the board's place in the portion, and why it may be of exponents."""

class Unsettled(RuntimeError):
    """Its arguments are the board's place in the portion, and what is known of its answer."""

@final
class Distinct:
    def __new__(cls) -> Distinct: ...
    def select(self, portion: Portion, flags: bytes) -> list[int]:
        """The places of the flagged boards that are unlike every flagged one before them."""

@final
class Engine:
    def __new__(
        cls,
        deepest: int,
        backend: str,
        threads: int | None,
        kernel: str | None,
        adapter: str | None,
    ) -> Engine: ...
    @property
    def process(self) -> int: ...
    def solve(
        self, portion: Portion, answers: NDArray[np.uint64], wants_lines: bool, each_move: bool
    ) -> list[tuple[int, tuple[bytes, bytes, bytes]]]:
        """Fills `answers`. For each piece: its boards, their moves' values, their lines, and which
        of those are the best."""

    def summary(self, portion: Portion) -> list[list[tuple[int, int]]]:
        """Each answer with its number of boards, and then each length of line likewise."""

    def filter(self, portion: Portion, filter: Filters) -> bytes:
        """A flag for each board: whether it passes."""

    def check(
        self,
        portion: Portion,
        reached: NDArray[np.uint64],
        claims: tuple[list[str | None], list[str | None]],
        shortest: bool,
    ) -> bytes:
        """Judges each board's answer and line, fills `reached`, and gives places in VERDICTS."""

    def adapter(self) -> str | None: ...
    def take_gpu_failure(self) -> str | None: ...
    def close_for_exit(self) -> None: ...

def generate(count: int, recipe: dict[str, object]) -> bytes: ...
def play(portion: Portion, lines: list[str]) -> bytes: ...
def read(origin: bytes | str, settings: dict[str, object]) -> tuple[bytes, bytes]: ...
def run_command(arguments: list[str]) -> NoReturn: ...
def wait_for_abandoned() -> None: ...
