"""Times the installed module against the search alone, as a `tilemax` binary's `bench` times it.

Usage: python benches/numpy_arrays.py target/release/tilemax
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tilemax

ROUNDS = 5
COUNTS = {4: 4_000_000, 8: 500_000, 20: 50_000}
THREADS = (1, 2)


def search_seconds(binary: str, size: int, threads: int) -> float:
    """The time for each board, when the boards are in a `Batch` already."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        flags = f"bench --quick --workload dense-{size} --threads {threads} --json"
        # With no adapter to be found, it times only the CPU.
        environment = {**os.environ, "WGPU_BACKEND": "noop"}
        command = [binary, *flags.split(), str(report)]
        subprocess.run(command, env=environment, capture_output=True, check=True)
        rows = json.loads(report.read_text())["results"]
    row = next(row for row in rows if row["backend"] == "cpu" and row["threads"] == threads)
    return 1 / float(row["boards_per_second"])


def array_seconds(boards: NDArray[Any], threads: int) -> float:
    start = time.perf_counter()
    tilemax.answers(boards, exponents=boards.dtype == np.int8, backend="cpu", threads=threads)
    return (time.perf_counter() - start) / len(boards)


def main(binary: str) -> None:
    print("| Size | Threads | `int8` exponents | `int64` tiles | `float32` tiles |")
    print("|---|---|---|---|---|")
    for size, count in COUNTS.items():
        tiles = tilemax.generate(count, size)
        exponents = np.log2(np.maximum(tiles, 1), dtype=np.float32).astype(np.int8)
        arrays: list[NDArray[Any]] = [exponents, tiles.astype(np.int64), tiles.astype(np.float32)]
        for threads in THREADS:
            # They take turns, so that a busy moment of the machine falls on all of them.
            rounds = []
            for _ in range(ROUNDS):
                search = search_seconds(binary, size, threads)
                rounds.append([array_seconds(array, threads) / search for array in arrays])
            ratios = " | ".join(f"{statistics.median(one):.2f}" for one in zip(*rounds))
            print(f"| {size}×{size} | {threads} | {ratios} |")


if __name__ == "__main__":
    main(sys.argv[1])
