"""Tries `stress` on mutants of right solutions, and prints the table of docs/debugging.md.

Usage: python benches/mutants.py target/release/tilemax [SEED]

Each mutant is also listed on stderr, with what became of it.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mutations import Mutant, leaks, mutants, parts

SOLUTIONS = sorted((Path(__file__).parent / "solutions").rglob("*.c"))
# No clue may be chosen or tuned on the solutions in this folder.
HELD_OUT = "held_out"
MUTANTS_A_SOLUTION = 50
EARLY_RUNS = 80
SECONDS_A_RUN = 1
# A mutant that passes `stress` is still faulty if it fails one of these.
OTHER_BOARDS = [
    "--count 400 --size 3..5 --family small --needs-moves 5",
    "--count 100 --size 1..20 --family sparse",
]
SAMPLE, SAMPLE_ANSWER = "3\n2 2 2\n4 4 4\n8 8 8\n", "16\n"


@dataclass(frozen=True)
class Fault:
    solution: Path
    mutant: Mutant
    is_caught_early: bool
    # The part that the report names, or else that of the line in its warning.
    placed: str | None
    passes_sample: bool
    # What it prints for each case of `suite`.
    replies: tuple[str | None, ...]


class Bench:
    def __init__(self, tilemax: Path, folder: Path) -> None:
        self.tilemax, self.folder = tilemax, folder
        self.run("suite", "suite")
        self.suite = [path.read_text() for path in sorted(folder.glob("suite/*.in"))]
        boards = (self.run("gen", *flags.split()) for flags in OTHER_BOARDS)
        (folder / "others.txt").write_text("".join(boards))

    def run(self, *words: str | Path) -> str:
        return run([self.tilemax, *words], cwd=self.folder).stdout

    def stress(self, *words: str | Path) -> Any:
        flags = f"--format json --threads 1 --time-limit {SECONDS_A_RUN} --runs 500"
        return json.loads(self.run("stress", *flags.split(), *words))

    def fault(self, solution: Path, mutant: Mutant) -> Fault | None:
        """None if the mutant does not compile, or gives right answers."""
        program = Path(tempfile.mkdtemp(dir=self.folder)) / "mutant"
        source = program.with_suffix(".c")
        source.write_text(mutant.source)
        if run(["cc", "-O2", source, "-o", program]).returncode:
            return None
        report = self.stress(source)
        is_caught = report["verdict"] not in ("pass", "memory-error")
        if not is_caught and self.stress("--cases=others.txt", "--", program)["verdict"] == "pass":
            return None
        line = (report["undefined_behaviour"] or {}).get("line")
        placed = report["area"] or (line and parts(mutant.source)[line - 1])
        boards = self.suite if report["verdict"] != "timeout" else []
        return Fault(
            solution,
            mutant,
            is_caught and report["runs"] <= EARLY_RUNS,
            placed if is_caught else None,
            reply(program, SAMPLE) == SAMPLE_ANSWER,
            tuple(reply(program, board) for board in boards),
        )


def run(command: list[str | Path], **options: Any) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, check=False, capture_output=True, encoding="utf-8", **options)


def reply(program: Path, board: str) -> str | None:
    try:
        return run([program], input=board, timeout=SECONDS_A_RUN).stdout
    except subprocess.TimeoutExpired:
        return None


def row(name: str, faults: list[Fault]) -> str:
    right = sum(fault.placed == fault.mutant.part for fault in faults)
    left_open = sum(fault.placed is None for fault in faults)
    early = sum(fault.is_caught_early for fault in faults)
    counts = [early, right, left_open, len(faults) - right - left_open]
    shares = " | ".join(f"{count / len(faults):.1%}" for count in counts)
    return f"| {name} | {len(faults)} | {shares} |"


def main(tilemax: str, seed: str = "1") -> None:
    chosen: list[tuple[Path, Mutant]] = []
    for path in SOLUTIONS:
        sample = random.Random(seed).sample(list(mutants(path.read_text())), MUTANTS_A_SOLUTION)
        chosen += [(path, mutant) for mutant in [*sample, *leaks(path.read_text())]]
    faults: list[Fault] = []
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        bench = Bench(Path(tilemax).resolve(), Path(folder))
        for path in SOLUTIONS:
            assert not bench.fault(path, Mutant(path.read_text(), "none", 0, "")), path
        for fault in filter(None, pool.map(bench.fault, *zip(*chosen))):
            faults.append(fault)
            mutant, when = fault.mutant, "early" if fault.is_caught_early else "late"
            outcome = f"{mutant.part} caught {when}, placed in {fault.placed}"
            print(
                f"{fault.solution.name}:{mutant.line}: {outcome}: {mutant.changed}", file=sys.stderr
            )

    parts_of_replies = defaultdict(set)
    for fault in faults:
        parts_of_replies[fault.replies].add(fault.mutant.part)
    distinct = [fault for fault in faults if len(parts_of_replies[fault.replies]) == 1]
    print(
        f"| Faulty mutants | Number | Caught by run {EARLY_RUNS} | Right part | No part | Wrong part |"
    )
    print("|---|---|---|---|---|---|")
    for name, is_held_out in [("Tuned on", False), ("Held out", True)]:
        own = [it for it in faults if (it.solution.parent.name == HELD_OUT) == is_held_out]
        print(row(f"{name}: all", own))
        print(row("- leaks", [it for it in own if it.mutant.is_leak]))
        print(row("- those that pass the problem's sample", [it for it in own if it.passes_sample]))
        print(row("- those that no other part imitates", [it for it in own if it in distinct]))


if __name__ == "__main__":
    main(*sys.argv[1:])
