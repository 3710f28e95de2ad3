"""The command's time and memory: for files, beside release 1.1, and for the artist's pictures.

Usage: python3 bench/command.py BUILD_FOLDER [BUILD_FOLDER_OF_1.1]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from timing import Job, best_in_turns, command, print_heading, print_row, run

CLOUDS = "type=perlin octaves=6"
MATERIAL = "material preset=old-brick --size 4096x4096 -o a"
FILES = {
    "`old-brick`, six PNG files of 4096x4096": MATERIAL,
    "PNG atlas of 256x256x256, RGBA": "render preset=cloud-shape --size 256x256x256 --bits 8 "
    "-o a.png",
    "the same in 16-bit gray": "render type=perlin frequency=4 --size 256x256x256 -o a.png",
    "EXR of 4096x4096, gray floats": f"render {CLOUDS} --size 4096x4096 -o a.exr",
    "the same in half color": "render preset=lava --size 4096x4096 --bits 16 -o a.exr",
}
LARGEST = {
    "clouds, PNG of 16384x16384": f"render {CLOUDS} --size 16384x16384 --bits 8 -o a.png",
    "the same through all five filters": f"render {CLOUDS} grow=0.01 chamfer=0.01 slope-blur=0.01 "
    "drip=0.1 blur=0.01 --size 16384x16384 --bits 8 -o a.png",
    "`old-brick` at 16384x16384": MATERIAL.replace("4096", "16384"),
    "clouds, KTX2 of 512x512x512": "render type=perlin frequency=4 octaves=5 --size 512x512x512 "
    "-o a.ktx2",
}


def report_files(builds: list[Path]) -> None:
    print_heading(
        "the command, on two cores", "seconds", "peak MB", "time over 1.1's", "size over 1.1's"
    )
    for name, arguments in FILES.items():
        new, *olds = best_in_turns([Job(build, f"{arguments} --threads 2") for build in builds])
        ratios = ["", ""]
        for old in olds:
            ratios = [
                f"{new.seconds / old.seconds:.2f}",
                f"{new.file_megabytes / old.file_megabytes:.2f}",
            ]
        print_row([name, f"{new.seconds:.2f}", f"{new.peak_megabytes:.0f}", *ratios])
    for name, arguments in LARGEST.items():
        result = run(Job(builds[0], f"{arguments} --threads 2"))
        print_row([name, f"{result.seconds:.2f}", f"{result.peak_megabytes:.0f}", "", ""])


def report_pictures(build: Path, folder: Path) -> None:
    for arguments in (
        "[a] type=scatter stamp=leaf frequency=1 stamp-size=0.8 jitter=0 height=0..1 "
        "gradient=0:#241,1:#8b4 alpha=0..1 output=pack pack=color,opacity --size 256x256 "
        "-o stamp.png",
        "preset=gravel tile=false --size 4096x4096 --bits 8 -o photo.png",
    ):
        subprocess.run(command(Job(build, f"render {arguments}")), cwd=folder, check=True)
    options = "--size 4096x4096 --bits 8 --threads 2"
    scatter = f"render {options} -o - output=height [a] type=scatter frequency=16 height=0..1"
    photo = f"render {options} -o - --input a={folder}/photo.png [a] type=input height=0..1"
    leaf, picture, material, as_it_is, seamless = best_in_turns(
        [
            Job(build, f"{scatter} stamp=leaf"),
            Job(build, f"{scatter} stamp=picture --input a={folder}/stamp.png"),
            Job(build, f"{MATERIAL} --threads 2"),
            Job(build, photo),
            Job(build, f"{photo} seamless=true"),
        ]
    )
    print_heading("your own pictures, at 4096x4096", "seconds", "ratio")
    for name, seconds, unit in (
        ("scattering one, over scattering `stamp=leaf`", picture.seconds, leaf),
        (
            "what `seamless=true` adds, over exporting `old-brick`",
            seamless.seconds - as_it_is.seconds,
            material,
        ),
    ):
        print_row([name, f"{seconds:.2f}", f"{seconds / unit.seconds:.2f}"])


def main() -> None:
    builds = [Path(argument) for argument in sys.argv[1:]]
    if len(builds) not in (1, 2):
        sys.exit(__doc__)
    report_files(builds)
    with tempfile.TemporaryDirectory() as folder:
        report_pictures(builds[0], Path(folder))


if __name__ == "__main__":
    main()
