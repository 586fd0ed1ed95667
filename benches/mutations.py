"""Changes to a C source, one at a time: mechanical ones, and the leaks that it lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

# A pattern, and what may take its place.
OPERATORS = [
    (r" < ", [" <= ", " > "]),
    (r" <= ", [" < ", " >= "]),
    (r" > ", [" >= ", " < "]),
    (r" >= ", [" > ", " <= "]),
    (r" == ", [" != "]),
    (r" != ", [" == "]),
    (r" && ", [" || "]),
    (r" \|\| ", [" && "]),
    (r" \+ ", [" - "]),
    (r" - ", [" + "]),
    (r" \* ", [" + "]),
    (r" \*= ", [" += "]),
    (r" \+= ", [" = "]),
    (r"\+\+", ["--"]),
    (r"--", ["++"]),
    (r"\bbreak\b", ["continue"]),
    (r"\bcontinue\b", ["break"]),
]
BOUNDS = [
    (r"(?<![\w\[{])\d+\b", [r"(\g<0> + 1)", r"(\g<0> - 1)"]),
    (r"(?<=[<>=] )n\b", ["(n - 1)"]),
]
INDICES = [
    (r"\[([a-z]+)\]", [r"[\1 + 1]", r"[\1 - 1]"]),
    (r"\[([^][]+)\]\[([^][]+)\]", [r"[\2][\1]"]),
]
DROPPED_LINE = [(r"(?<= )\S.*;$", [";"])]


@dataclass(frozen=True)
class Mutant:
    source: str
    part: str
    line: int
    changed: str
    is_leak: bool = False


def parts(source: str) -> list[str]:
    """The part of each line, which the nearest `// part:` comment above it names."""
    found, part = [], "none"
    for line in source.splitlines():
        part = line.split()[-1] if line.startswith("// part: ") else part
        found.append(part)
    return found


def mutants(source: str) -> Iterator[Mutant]:
    """Every single change to a line in a part. Some will not compile, and some do no harm."""
    lines = source.splitlines()
    for index, (line, part) in enumerate(zip(lines, parts(source))):
        if part != "none" and not line.lstrip().startswith("//"):
            for changed in dict.fromkeys(changes(line)):
                yield replaced(lines, index, changed, part)


def leaks(source: str) -> Iterator[Mutant]:
    """A `// leak:` comment has code to take the place of the line above, which fails to restore."""
    lines, above = source.splitlines(), 0
    for index, line in enumerate(lines):
        _, is_leak, changed = line.partition("// leak: ")
        if is_leak:
            yield replace(replaced(lines, above, changed, "search"), is_leak=True)
        else:
            above = index


def replaced(lines: list[str], index: int, changed: str, part: str) -> Mutant:
    text = "\n".join([*lines[:index], changed, *lines[index + 1 :], ""])
    return Mutant(text, part, index + 1, changed.strip())


def changes(line: str) -> Iterator[str]:
    for pattern, replacements in OPERATORS + BOUNDS + INDICES + DROPPED_LINE:
        for match in re.finditer(pattern, line):
            for replacement in replacements:
                changed = line[: match.start()] + match.expand(replacement) + line[match.end() :]
                if changed != line:
                    yield changed
