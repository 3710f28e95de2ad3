"""The time, size and memory of the command's compressed files, beside release 1.1's.

Usage: python3 bench/export.py BUILD_FOLDER [BUILD_FOLDER_OF_1.1]
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROUNDS = 3
CLOUDS = "type=perlin octaves=6"
JOBS = {
    "material, 4096x4096": "material preset=old-brick --size 4096x4096 -o a",
    "PNG atlas, 256x256x256": "render preset=cloud-shape --size 256x256x256 --bits 8 -o a.png",
    "PNG atlas, 16-bit gray": "render type=perlin frequency=4 --size 256x256x256 -o a.png",
    "EXR, gray floats": f"render {CLOUDS} --size 4096x4096 -o a.exr",
    "EXR, half color": "render preset=lava --size 4096x4096 --bits 16 -o a.exr",
}
LARGEST = "material preset=old-brick --size 16384x16384 -o a"


class Result(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_megabytes: float
    file_megabytes: float


def run(build: Path, job: str) -> Result:
    command = ["/usr/bin/time", "--format=%e %U %S %M", build.resolve() / "cli" / "tilenoise"]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [*command, *job.split(), "--threads=2"], cwd=folder, capture_output=True, check=True
        )
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
    seconds, user, system, kibibytes = map(float, done.stderr.split()[-4:])
    return Result(seconds, user + system, kibibytes * 1024 / 1e6, size / 1e6)


def main() -> None:
    builds = [Path(argument) for argument in sys.argv[1:]]
    if len(builds) not in (1, 2):
        sys.exit(__doc__)
    columns = ["on two cores", "seconds", "file MB", "peak MB"]
    if len(builds) == 2:
        columns += ["time over 1.1's", "processor time over 1.1's", "size over 1.1's"]
    print("\n## Compressed files\n")
    print("| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")
    for name, job in JOBS.items():
        # In turns, so that both builds meet the same load.
        rounds = [[run(build, job) for build in builds] for _ in range(ROUNDS)]
        new, *olds = (min(results) for results in zip(*rounds, strict=True))
        cells = [f"{new.seconds:.2f}", f"{new.file_megabytes:.0f}", f"{new.peak_megabytes:.0f}"]
        for old in olds:
            cells.append(f"{new.seconds / old.seconds:.2f}")
            cells.append(f"{new.processor_seconds / old.processor_seconds:.2f}")
            cells.append(f"{new.file_megabytes / old.file_megabytes:.2f}")
        print(f"| {name} | {' | '.join(cells)} |")

    largest = run(builds[0], LARGEST)
    print("\n| material | seconds | peak MB |\n|---|---|---|")
    print(f"| 16384x16384 | {largest.seconds:.1f} | {largest.peak_megabytes:.0f} |")


if __name__ == "__main__":
    main()
