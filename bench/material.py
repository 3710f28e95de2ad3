"""How `tilenoise material` scales with cores, pixels and layers.

Usage: python3 bench/material.py BUILD_FOLDER MATERIAL.tilenoise
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 3


def seconds(cli: Path, recipe: str, side: int, threads: int) -> float:
    """From the start of the command to its last file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "material.tilenoise")
        path.write_text(recipe, encoding="utf-8")
        options = ["--size", f"{side}x{side}", "--threads", str(threads), "-o", f"{folder}/out"]
        start = time.perf_counter()
        subprocess.run([str(cli), "material", str(path), *options], capture_output=True, check=True)
        return time.perf_counter() - start


def twice_over(recipe: str) -> str:
    """The recipe with a copy of its layers on top, under other names."""
    names = re.findall(r"^\[([\w-]+)\]", recipe, re.MULTILINE)
    copy = recipe[recipe.index(f"[{names[0]}]") :]
    mention = rf"(?:(?<=[\[=*])|(?<=[=*]-))({'|'.join(names)})(?=[\]:*\s]|$)"
    copy = re.sub(mention, r"\1-2", copy)
    # Added to the first, it would be mostly white, which compresses far sooner.
    copy = copy.replace("height=", "height-blend=replace height=", 1)
    # A layer may be named as a choice is.
    return recipe + "\n" + re.sub(r"\b(combine|type)=(\S+)-2\b", r"\1=\2", copy)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    cli = Path(sys.argv[1], "cli", "tilenoise")
    recipe = Path(sys.argv[2]).read_text(encoding="utf-8")
    cases = {
        "2048x2048, two cores": (recipe, 2048, 2),
        "on one core": (recipe, 2048, 1),
        "a quarter of the pixels": (recipe, 1024, 2),
        "twice the layers": (twice_over(recipe), 2048, 2),
    }
    rounds = [[seconds(cli, *case) for case in cases.values()] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    print("\n## Material files\n")
    print("| `tilenoise material`, six PNG files | seconds | over the first |\n|---|---|---|")
    for name, taken in zip(cases, best, strict=True):
        print(f"| {name} | {taken:.2f} | {taken / best[0]:.2f} |")


if __name__ == "__main__":
    main()
