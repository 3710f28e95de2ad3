"""The wait and the memory inside real GIMP.

Usage: python3 bench/gimp.py BUILD_FOLDER
"""

import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "gimp"))

from harness import GRAY, NONINTERACTIVE, RGB, Gimp, make_profile, status

CLOUDS = "type=perlin octaves=6"
ROUNDS = 2
# Tileable, not turbulent, seed 0, detail 5, and eight cells each way.
SOLID_NOISE = (1, 0, 0, 5, 8.0, 8.0)


def seconds(gimp: Gimp, procedure: str, *settings: object) -> float:
    """From call to return, on a new 4096x4096 8-bit RGB layer with undo on."""
    image, layer = gimp.new_image(4096, 4096)
    start = time.perf_counter()
    gimp.call(procedure, NONINTERACTIVE, image, layer, *settings)
    taken = time.perf_counter() - start
    gimp.call("gimp-image-delete", image)
    return taken


def seconds_and_peak(gimp: Gimp, side: int, base: int) -> tuple[float, float]:
    """The time for clouds on a square layer, and the plug-in's peak resident megabytes."""
    image, layer = gimp.new_image(side, side, base)
    finished = threading.Event()
    peaks: list[int] = []

    def watch() -> None:
        while not finished.wait(0.02):
            if (pid := gimp.plug_in_pid()) and (peak := status(pid, "VmHWM")):
                peaks.append(int(peak))

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    try:
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, CLOUDS)
    finally:
        finished.set()
        watcher.join()
    taken = time.perf_counter() - start
    gimp.call("gimp-image-delete", image)
    return taken, max(peaks) * 1024 / 1e6


def report(gimp: Gimp) -> None:
    calls = {
        "`plug-in-solid-noise`, tileable, detail 5": ("plug-in-solid-noise", *SOLID_NOISE),
        "clouds": ("plug-in-tilenoise", CLOUDS),
        "transfer floor (`type=none`)": ("plug-in-tilenoise", "type=none"),
    }
    rounds = [[seconds(gimp, *call) for call in calls.values()] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    print("\n## In GIMP\n\n| 4096x4096 RGB, call to return | seconds |\n|---|---|")
    for name, taken in zip(calls, best, strict=True):
        print(f"| {name} | {taken:.3f} |")

    print("\n| clouds in the plug-in | seconds | peak MB | time over a tenth of the pixels |")
    print("|---|---|---|---|")
    for name, base in (("gray", GRAY), ("RGB", RGB)):
        small, (taken, peak) = (
            min(seconds_and_peak(gimp, side, base) for _ in range(ROUNDS)) for side in (5181, 16384)
        )
        print(f"| 16384x16384 {name} | {taken:.2f} | {peak:.0f} | {taken / small[0]:.1f} |")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with (
        tempfile.TemporaryDirectory() as folder,
        Gimp(make_profile(Path(folder), Path(sys.argv[1]))) as gimp,
    ):
        report(gimp)


if __name__ == "__main__":
    main()
