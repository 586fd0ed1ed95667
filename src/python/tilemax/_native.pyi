"""The extension. A rank is a byte: 0 for an empty cell, and r for the tile 2 ** (r - 1)."""

from typing import NoReturn, final

from ._portions import Portion

__all__ = [
    "DEFAULT_DEPTH",
    "MAX_DEPTH",
    "MAX_SIZE",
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
    def threads(self) -> int: ...
    @property
    def process(self) -> int: ...
    def solve(
        self, portion: Portion, wants_lines: bool, each_move: bool
    ) -> list[tuple[bytes, bytes, bytes, bytes]]:
        """For each piece: its answers, its moves' values, its lines, and which are the best."""

    def summary(self, portion: Portion) -> list[list[tuple[int, int]]]:
        """Each answer with its number of boards, and then each length of line likewise."""

    def filter(
        self, portion: Portion, needs_moves: int | None, unique: bool, answers: list[int]
    ) -> bytes:
        """A flag for each board: whether it passes."""

    def check_moves(self, portion: Portion, letters: bytes, shortest: bool) -> bytes:
        """A flag for each board: whether its line is right."""

    def adapter(self) -> str | None: ...
    def take_gpu_failure(self) -> str | None: ...
    def close_for_exit(self) -> None: ...

def generate(count: int, recipe: dict[str, object]) -> bytes: ...
def play(portion: Portion, lines: str | bytes) -> bytes: ...
def read(origin: bytes | str, settings: dict[str, object]) -> tuple[bytes, bytes]: ...
def run_command(arguments: list[str]) -> NoReturn: ...
def wait_for_abandoned() -> None: ...
