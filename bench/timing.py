"""What the benchmark's scripts share: timing the command, and printing tables."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple


class Job(NamedTuple):
    build: Path
    arguments: str  # of the command, apart by spaces


class Result(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_megabytes: float
    file_megabytes: float


def command(job: Job) -> list[str]:
    return [str(job.build.resolve() / "cli" / "tilenoise"), *job.arguments.split()]


def run(job: Job) -> Result:
    """In a folder of its own, which is deleted with the files that it wrote."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        # A child of Python's would count Python's memory as its own.
        with subprocess.Popen(
            ["/usr/bin/time", "--format=%M", *command(job)],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            assert process.stderr
            messages = process.stderr.read()
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            raise SystemExit(f"tilenoise {job.arguments}\n{messages}")
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
    peak = int(messages.split()[-1]) * 1024
    return Result(seconds, usage.ru_utime + usage.ru_stime, peak / 1e6, size / 1e6)


def best_in_turns(jobs: Sequence[Job], rounds: int = 3) -> list[Result]:
    """The least of each figure. Jobs that take turns meet the same load."""
    tries = zip(*([run(job) for job in jobs] for _ in range(rounds)), strict=True)
    return [Result(*map(min, zip(*results, strict=True))) for results in tries]


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*columns: str) -> None:
    print()
    print_row(columns)
    print("|---" * len(columns) + "|")
