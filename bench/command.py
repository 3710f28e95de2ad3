"""The command's time and memory for large files.

Usage: python3 bench/command.py BUILD_FOLDER
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

CLOUDS = "type=perlin octaves=6"
CLOUD_VOLUME = "type=perlin frequency=4 octaves=5"
ROUNDS = 2

FILES = [
    ("clouds", CLOUDS, "16384x16384", "png"),
    ("cloud volume", CLOUD_VOLUME, "512x512x512", "ktx2"),
    ("`cloud-shape`", "preset=cloud-shape", "256x256x256", "png"),
]


def run(cli: Path, recipe: str, size: str, output: str | Path) -> tuple[float, float]:
    """The seconds, and the peak resident megabytes."""
    command = [cli, "render", recipe, "--size", size, "--bits", "8", "-o", output]
    if isinstance(output, Path):
        output.unlink(missing_ok=True)
    start = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "--format=%M", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    return time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e6


def report(cli: Path, folder: Path) -> None:
    print("\n## The command\n\n| 8-bit file | seconds | peak MB | file MB |\n|---|---|---|---|")
    for name, recipe, size, extension in FILES:
        path = folder / f"out.{extension}"
        seconds, peak = min(run(cli, recipe, size, path) for _ in range(ROUNDS))
        megabytes = path.stat().st_size / 1e6
        print(f"| {name}, {size}, .{extension} | {seconds:.2f} | {peak:.0f} | {megabytes:.0f} |")

    small, large = (
        min(run(cli, CLOUDS, size, "-")[0] for _ in range(3 * ROUNDS))
        for size in ("5181x5181", "16384x16384")
    )
    print("\n| ten times the pixels | times as long |\n|---|---|")
    print(f"| clouds, 16384x16384 over 5181x5181 | {large / small:.1f} |")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        report(Path(sys.argv[1]) / "cli" / "tilenoise", Path(folder))


if __name__ == "__main__":
    main()
