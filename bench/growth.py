"""How the time grows with the pixels, the layers and a filter's reach.

Usage: python3 bench/growth.py BUILD_FOLDER
"""

import sys
from itertools import pairwise
from pathlib import Path

from timing import Job, best_in_turns, print_heading, print_row

FILTERED = (
    "output=height [a] type=perlin frequency=9 height=0..0.1 "
    "[b] type=perlin frequency=12 height=0..0.9 slope-blur-by=a drip-by=a"
)
FIVE_FILTERS = f"{FILTERED} grow=0.01 chamfer=0.01 slope-blur=0.01 drip=0.1 blur=0.01"
FILTERS = ["blur", "grow", "chamfer", "slope-blur", "drip"]
REACHES = [0.002, 0.02, 0.2]


def seconds(build: Path, *renders: tuple[str, int]) -> list[float]:
    """The processor's, for each recipe and side."""
    jobs = [
        Job(build, f"render {recipe} --size {side}x{side} --bits 8 --threads 1 -o -")
        for recipe, side in renders
    ]
    return [result.processor_seconds for result in best_in_turns(jobs)]


def grouped_layers(count: int) -> str:
    """Groups of eight layers, each of which shows in about half of the tile."""
    lines = ["output=height"]
    for group in range(count // 8):
        lines.append(f"[m{group}] type=perlin enabled=false [g{group}]")
        lines += [f"[g{group}/l{at}] type=perlin mask=self height=0..0.1" for at in range(6)]
        lines.append(f"[g{group}] mask=m{group} mask-low=0.45 mask-high=0.55")
    return " ".join(lines)


def layers_on_crests(count: int) -> str:
    layers = (f"[l{at}] type=perlin mask=crests*self height=0..0.05" for at in range(1, count))
    return f"output=height [base] height=0..0.5 {' '.join(layers)}"


def chain_of_blurs(count: int) -> str:
    layers = (f"[l{at + 1}] source=l{at} blur=0.001" for at in range(count))
    return f"output=height [l0] type=perlin {' '.join(layers)} height=0..1"


def report_growth(build: Path) -> None:
    print_heading("ten times as much", "seconds", "times as long")
    pairs = {
        f"pixels: {name}, up to {side}x{side}": ((recipe, round(side / 10**0.5)), (recipe, side))
        for name, recipe, side in (
            ("clouds", "type=perlin octaves=6", 16384),
            ("two materials", "preset=old-brick [a] material=lime-plaster mask=self", 4096),
            ("five filters in a chain", FIVE_FILTERS, 16384),
        )
    } | {
        f"layers: {name}, up to {count}": ((layers(count // 10), 2048), (layers(count), 2048))
        for name, layers, count in (
            ("in groups", grouped_layers, 240),
            ("on `crests`", layers_on_crests, 240),
            ("each a blur of the last", chain_of_blurs, 20),
        )
    }
    for name, renders in pairs.items():
        small, large = seconds(build, *renders)
        print_row([name, f"{large:.2f}", f"{large / small:.1f}"])


def report_filters(build: Path) -> None:
    print_heading(
        "seconds at 4096x4096, by reach", *map(str, REACHES), "ten times the reach, at most"
    )
    for name in FILTERS:
        times = seconds(build, *((f"{FILTERED} {name}={reach}", 4096) for reach in REACHES))
        growth = max(far / near for near, far in pairwise(times))
        print_row([f"`{name}`", *(f"{time:.2f}" for time in times), f"{growth:.1f}"])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    report_growth(Path(sys.argv[1]))
    report_filters(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
