"""`python -m benchmarks [NAME ...]`. It fails if a target is missed."""

import argparse
import subprocess
import sys
from importlib import import_module

NAMES = (
    "play",
    "melding",
    "picture",
    "length",
    "pace",
    "nights",
    "strength",
    "reviews",
    "busy_reviews",
    "growth",
    "years",
    "chores",
    "load",
    "tokenless",
    "overload",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]!r}: choose from {', '.join(NAMES)}")

    if len(names) == 1:
        return run(*names)
    # Each has a process of its own, or it would pay to collect the heap that the others left.
    statuses = [subprocess.call([sys.executable, "-m", "benchmarks", name]) for name in names]
    return int(any(statuses))


def run(name: str) -> int:
    """Prints one benchmark's rows, and returns 1 if any misses its target."""
    print(f"== {name}", flush=True)
    missed = False
    # Imported late, so that only those that need RLCard ask for it.
    for row in import_module(f"benchmarks.{name}").rows():
        print(row, flush=True)
        missed |= not row.holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
