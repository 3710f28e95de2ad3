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
from harness import HOST, NONINTERACTIVE, Gimp, make_profile, status
from timing import print_heading, print_row

CLOUDS = "type=perlin octaves=6"
ROUNDS = 3
# Tileable, not turbulent, seed 0, detail 5, and eight cells each way.
SOLID_NOISE = (1, 0, 0, 5, 8.0, 8.0)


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
    return time.perf_counter() - start, max(peaks, default=0) * 1024 / 1e6


def wait_until_idle(gimp: Gimp) -> None:
    """GIMP composites a group after the call that changed it has returned."""
    stat, before = Path(f"/proc/{gimp.pid}/stat"), None
    while (ticks := stat.read_text().split()[13:15]) != before:
        before = ticks
        time.sleep(0.2)


def material_jobs(gimp: Gimp, program: Path) -> dict[str, tuple[float, float]]:
    """GIMP starts the program anew for each call, so any release's can take the place of ours."""
    installed = gimp.profile / "plug-ins" / "tilenoise" / "tilenoise"
    image, _ = gimp.new_image(4096, 4096)
    installed.unlink()
    shutil.copy(program, installed)
    results = {}

    def run(name: str, procedure: str, *arguments: object) -> None:
        wait_until_idle(gimp)
        results[name] = measure(gimp, f"plug-in-tilenoise-{procedure}", image, *arguments)

    run("New material", "material", -1, "preset=old-brick")
    group = gimp.layers(image)[-1]
    run("Update, with a new seed", "update", group, "seed=2")
    run("Update, with a new color", "update", group, "soot.gradient=0:#343")
    run("Export Material", "export-material", group, gimp.folder / "m", "")
    for layer in gimp.children(group)[:2]:
        fill(gimp, layer, (1000, 1000, 300, 300))
    run(
        "Export Material, with strokes on two maps", "export-material", group, gimp.folder / "m", ""
    )
    run("Update, with those strokes", "update", group, "seed=3")
    gimp.call("gimp-image-delete", image)
    return results


def report_materials(gimp: Gimp, programs: list[Path]) -> None:
    rounds = [[material_jobs(gimp, program) for program in programs] for _ in range(ROUNDS)]
    print_heading("in GIMP, `old-brick` at 4096x4096", "seconds", "peak MB", "time over 1.1's")
    for name in rounds[0][0]:
        (taken, peak), *olds = (
            min(jobs[name] for jobs in tries) for tries in zip(*rounds, strict=True)
        )
        ratio = f"{taken / olds[0][0]:.2f}" if olds else ""
        print_row([name, f"{taken:.2f}", f"{peak:.0f}", ratio])


def render_layer(gimp: Gimp, side: int, procedure: str, *settings: object) -> tuple[float, float]:
    image, layer = gimp.new_image(side, side)
    result = measure(gimp, procedure, image, layer, *settings)
    gimp.call("gimp-image-delete", image)
    return result


def report_layers(gimp: Gimp) -> None:
    print_heading("in GIMP, one RGB layer", "seconds", "peak MB")
    for name, side, call in (
        ("GIMP's own Solid Noise, detail 5", 4096, ("plug-in-solid-noise", *SOLID_NOISE)),
        ("clouds", 4096, ("plug-in-tilenoise", CLOUDS)),
        ("clouds", 16384, ("plug-in-tilenoise", CLOUDS)),
    ):
        taken, peak = min(render_layer(gimp, side, *call) for _ in range(2))
        print_row([f"{name}, {side}x{side}", f"{taken:.2f}", f"{peak:.0f}" if peak else ""])


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with (
        tempfile.TemporaryDirectory() as folder,
        Gimp(make_profile(Path(folder), Path(sys.argv[1]))) as gimp,
    ):
        report_layers(gimp)
        programs = [Path(sys.argv[1], "plugin", "host", HOST, "tilenoise")]
        programs += [Path(old, "plugin", HOST, "tilenoise") for old in sys.argv[2:]]
        report_materials(gimp, programs)


if __name__ == "__main__":
    main()
