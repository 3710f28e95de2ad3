"""What filters and groups cost, and how that grows with reach, layers and pixels.

Usage: python3 bench/layers.py BUILD_FOLDER
"""

import subprocess
import sys
from pathlib import Path

ROUNDS = 3
CELLS = "frequency=4 octaves=10"
STEERING = "[a] type=perlin frequency=9 enabled=false"
FILTERS = ["blur", "grow", "chamfer", "slope-blur", "drip"]
REACHES = [0.002, 0.02, 0.2]
LARGEST = "16384x16384"


def run(cli: Path, recipe: str, size: str, threads: int) -> tuple[float, float]:
    """The processor's seconds, and the peak resident megabytes."""
    options = ["--size", size, "--bits", "8", "--threads", str(threads), "-o", "-"]
    done = subprocess.run(
        ["/usr/bin/time", "--format=%U %S %M", cli, "render", "output=height", recipe, *options],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    user, system, kibibytes = map(float, done.stderr.split()[-3:])
    return user + system, kibibytes * 1024 / 1e6


def seconds(cli: Path, recipe: str, size: str) -> float:
    return min(run(cli, recipe, size, 1)[0] for _ in range(ROUNDS))


def filtered(*pairs: str) -> str:
    steered = "slope-blur-by=a drip-by=a"
    return f"{STEERING} [b] type=perlin frequency=12 height=0..1 {steered} {' '.join(pairs)}"


def many_layers(count: int) -> str:
    """Groups of eight layers, each of which shows in about half of the tile."""
    lines = []
    for group in range(count // 8):
        lines.append(f"[m{group}] type=perlin enabled=false [g{group}]")
        lines += [f"[g{group}/l{at}] type=perlin mask=self height=0..0.1" for at in range(6)]
        lines.append(f"[g{group}] mask=m{group} mask-low=0.45 mask-high=0.55")
    return "\n".join(lines)


def report_filters(cli: Path) -> None:
    size = "4096x4096"
    bare, cells = seconds(cli, filtered(), size), seconds(cli, CELLS, size)
    print("\n## Filters and groups\n")
    print(f"| filter, over ten octaves of cells | {' | '.join(map(str, REACHES))} |")
    print("|---" * (len(REACHES) + 1) + "|")
    for name in FILTERS:
        costs = (seconds(cli, filtered(f"{name}={reach}"), size) - bare for reach in REACHES)
        print(f"| `{name}` | {' | '.join(f'{cost / cells:.1f}' for cost in costs)} |")


def report_growth(cli: Path) -> None:
    few, many = (seconds(cli, many_layers(count), "2048x2048") for count in (24, 240))
    print("\n| ten times the layers | times as long |\n|---|---|")
    print(f"| 240 in groups, over 24 | {many / few:.1f} |")

    print(f"\n| {LARGEST}, two threads | processor seconds | peak MB |\n|---|---|---|")
    recipes = {
        "256 layers in groups": many_layers(256),
        "`chamfer` and `blur`": filtered("chamfer=0.01 blur=0.01"),
        "`slope-blur`": filtered("slope-blur=0.01"),
    }
    for name, recipe in recipes.items():
        taken, peak = run(cli, recipe, LARGEST, 2)
        print(f"| {name} | {taken:.0f} | {peak:.0f} |")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cli = Path(sys.argv[1], "cli", "tilenoise")
    report_filters(cli)
    report_growth(cli)


if __name__ == "__main__":
    main()
