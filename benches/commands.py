"""Times whole commands on all cores, and prints the table of docs/performance.md.

Usage: python benches/commands.py target/release/tilemax
"""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 5
MILLION = "gen --count 1000000"
JOBS = {
    "`solve` one small board": "solve small.txt",
    "`solve` a million 4×4 boards in judge format": "solve set.txt",
    "The same with `--moves`": "solve set.txt --moves",
    "The same with `--each-move`": "solve set.txt --each-move",
    "The same with `--vector avx2`": "solve set.txt --vector avx2",
    "The same with `--depth 10`": "solve set.txt --depth 10",
    "The same with `--depth unlimited`": "solve set.txt --depth unlimited",
    "The same boards as a `.npy` array": "solve set.npy",
    "The same boards as flat rows": "solve set.csv --input-format flat",
    "The same boards as a table with an id and a note": "solve table.csv",
    "That table with `--append --moves`": "solve table.csv --append --moves",
    "The same boards, gzipped": "solve set.txt.gz",
    "The same boards as JSON Lines": "solve set.jsonl",
    "Those JSON Lines with `--moves`": "solve set.jsonl --moves",
    "`check --shortest` of their answers and lines": "check set.jsonl --shortest",
    "The same with `--append`": "check set.jsonl --shortest --append",
    "The same boards as one JSON list": "solve set.json",
    "`summary` of those boards": "summary set.txt",
    "`filter --unique` on those boards": "filter set.txt --unique",
    "`filter --distinct` on those boards": "filter set.txt --distinct",
    "`play LUR` on those boards": "play LUR set.txt",
    "`gen` of those boards": MILLION,
    "`solve --depth 16` on one 20×20 board": "solve large.txt --depth 16",
    "`solve --depth unlimited --moves` on that board": "solve large.txt -d unlimited --moves",
    "`gen --count 100000 --needs-moves 5 --unique --distinct`": (
        "gen --count 100000 --needs-moves 5 --unique --distinct"
    ),
    "`suite`": "suite suite",
}


def seconds(binary: Path, arguments: str, folder: Path) -> float:
    start = time.perf_counter()
    command, quiet = [str(binary), *arguments.split()], subprocess.DEVNULL
    subprocess.run(command, cwd=folder, stdout=quiet, stderr=quiet, check=True)
    return time.perf_counter() - start


def write_inputs(binary: Path, folder: Path) -> None:
    for arguments in [
        "gen -o small.txt",
        "gen --size 20 -o large.txt",
        f"{MILLION} -o set.txt",
        f"{MILLION} --format npy -o set.npy",
        f"{MILLION} --format flat -o set.csv",
        f"{MILLION} --format jsonl -o set.jsonl",
    ]:
        seconds(binary, arguments, folder)
    (folder / "set.txt.gz").write_bytes(gzip.compress((folder / "set.txt").read_bytes(), 6))
    rows = (folder / "set.csv").read_text().splitlines()
    header = "id,note," + ",".join(f"c{cell}" for cell in range(16)) + "\n"
    table = "".join(f"{number},game {number % 97},{row}\n" for number, row in enumerate(rows))
    (folder / "table.csv").write_text(header + table)
    boards = [json.loads(line)["board"] for line in (folder / "set.jsonl").read_text().splitlines()]
    (folder / "set.json").write_text(json.dumps(boards))


def main(binary: Path, folder: Path) -> None:
    write_inputs(binary, folder)
    # The jobs take turns, so that a busy moment of the machine does not fall on just one.
    rounds = [[seconds(binary, job, folder) for job in JOBS.values()] for _ in range(ROUNDS)]
    print("| Job | Seconds |\n|---|---|")
    for name, times in zip(JOBS, zip(*rounds, strict=True), strict=True):
        print(f"| {name} | {statistics.median(times):.2g} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
