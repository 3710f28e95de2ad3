"""The wait and the memory inside real GIMP.

Usage: python3 tests/bench/gimp.py BUILD_FOLDER
"""

import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gimp"))

from harness import GRAY, NONINTERACTIVE, RGB, Gimp, make_profile, status

CLOUDS = "type=perlin octaves=6"
ROUNDS = 3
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


def peak_megabytes(gimp: Gimp, base: int, recipe: str) -> tuple[float, float]:
    """The plug-in's peak resident memory for a 16384x16384 layer, and the seconds it took."""
    image, layer = gimp.new_image(16384, 16384, base)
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
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, recipe)
    finally:
        finished.set()
        watcher.join()
    taken = time.perf_counter() - start
    gimp.call("gimp-image-delete", image)
    return max(peaks) * 1024 / 1e6, taken


def report(gimp: Gimp) -> None:
    calls = {
        "plug-in-solid-noise, tileable, detail 5": ("plug-in-solid-noise", *SOLID_NOISE),
        f"clouds ({CLOUDS})": ("plug-in-tilenoise", CLOUDS),
        "transfer floor (type=none)": ("plug-in-tilenoise", "type=none"),
    }
    rounds = [[seconds(gimp, *call) for call in calls.values()] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    print(f"In GIMP, 4096x4096 8-bit RGB, call to return, best of {ROUNDS}")
    for name, taken in zip(calls, best, strict=True):
        print(f"  {name:42}{taken:7.3f} s")
    solid, clouds, floor = best
    print(f"  clouds take 1/{solid / clouds:.1f} of solid noise, {clouds / floor:.2f} x the floor")

    print("The plug-in's peak memory, 16384x16384 8-bit")
    for name, base in (("gray", GRAY), ("RGB", RGB)):
        megabytes, taken = peak_megabytes(gimp, base, CLOUDS)
        print(f"  {'clouds, ' + name:42}{megabytes:7.0f} MB  in {taken:.2f} s")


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
