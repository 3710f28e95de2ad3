"""The wait and the memory inside real GIMP.

Usage: python3 bench/gimp.py BUILD_FOLDER [BUILD_FOLDER_OF_1.1]
"""

import shutil
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "gimp"))

from artist import fill
from harness import GRAY, HOST, NONINTERACTIVE, RGB, Gimp, make_profile, status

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


def measure(gimp: Gimp, procedure: str, *arguments: object) -> tuple[float, float]:
    """The time for a call, and the plug-in's peak resident megabytes."""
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
        gimp.call(procedure, NONINTERACTIVE, *arguments)
    finally:
        finished.set()
        watcher.join()
    return time.perf_counter() - start, max(peaks) * 1024 / 1e6


def seconds_and_peak(gimp: Gimp, side: int, base: int) -> tuple[float, float]:
    """For clouds on a square layer."""
    image, layer = gimp.new_image(side, side, base)
    result = measure(gimp, "plug-in-tilenoise", image, layer, CLOUDS)
    gimp.call("gimp-image-delete", image)
    return result


def wait_until_idle(gimp: Gimp) -> None:
    """GIMP composites a group after the call that changed it has returned."""
    stat, before = Path(f"/proc/{gimp.pid}/stat"), None
    while (ticks := stat.read_text().split()[13:15]) != before:
        before = ticks
        time.sleep(0.5)


def material_jobs(gimp: Gimp) -> dict[str, tuple[float, float]]:
    image, _ = gimp.new_image(4096, 4096)
    results = {}

    def run(name: str, procedure: str, *arguments: object) -> None:
        wait_until_idle(gimp)
        results[name] = measure(gimp, f"plug-in-tilenoise-{procedure}", image, *arguments)

    run("New material", "material", -1, "preset=old-brick")
    group = gimp.layers(image)[-1]
    run("Update", "update", group, "seed=2")
    run("Update, colors alone", "update", group, "[stain] type=perlin mask=self gradient=0:#333")
    run("Export Material", "export-material", group, gimp.folder / "m", "")
    for layer in gimp.children(group)[:2]:
        fill(gimp, layer, (1000, 1000, 300, 300))
    run("Export Material, painted", "export-material", group, gimp.folder / "m", "")
    run("Update, painted", "update", group, "seed=3")
    gimp.call("gimp-image-delete", image)
    return results


def report_materials(gimp: Gimp, old_build: Path | None) -> None:
    """Release 1.1's program is put into the same GIMP, which starts it anew for each call."""
    ours, old = material_jobs(gimp), {}
    if old_build:
        program = gimp.profile / "plug-ins" / "tilenoise" / "tilenoise"
        program.unlink()
        shutil.copy(old_build / "plugin" / HOST / "tilenoise", program)
        old = material_jobs(gimp)
    print("\n| `old-brick` at 4096x4096 | seconds | peak MB | time over 1.1's |\n|---|---|---|---|")
    for name, (taken, peak) in ours.items():
        ratio = f"{taken / old[name][0]:.2f}" if old else ""
        print(f"| {name} | {taken:.2f} | {peak:.0f} | {ratio} |")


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
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with (
        tempfile.TemporaryDirectory() as folder,
        Gimp(make_profile(Path(folder), Path(sys.argv[1]))) as gimp,
    ):
        report(gimp)
        report_materials(gimp, Path(sys.argv[2]) if len(sys.argv) == 3 else None)


if __name__ == "__main__":
    main()
