"""The packages that `scripts/check-release packages` has made, and the checks that they share."""

import shutil
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms

FOLDER = Path(__file__).resolve().parents[2] / "build-packages"


def find(ending):
    found = list(FOLDER.glob(f"tilenoise-*-{ending}"))
    assert len(found) == 1, f"{FOLDER} must hold one {ending}: run scripts/check-release packages"
    return found[0]


def unpack(ending, folder):
    """Gives the one folder that the archive holds."""
    folder.mkdir(exist_ok=True)
    shutil.unpack_archive(find(ending), folder)
    (top,) = folder.iterdir()
    return top


def contents(folder):
    """Every file with its bytes, and every folder."""
    return {
        path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")
    }


def assert_no_path_of_the_build(programs):
    for program in programs:
        data = program.read_bytes()
        for path in (
            FOLDER.parent,
            "/.cache/tilenoise",
            "/usr/local/",
            "\0/lib/gimp",
            "\0/usr/lib",
        ):
            assert str(path).encode() not in data, f"{program} holds {path!r}"


def assert_pictures_are_read(command, spell_path, folder):
    """Each codec that is linked in, on a picture that Pillow has written."""
    ramp = np.add.outer(np.arange(32) * 3, np.arange(48) * 3).astype("u1")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    kinds = {"絵.png": {"icc_profile": profile}, "絵.jpg": {"quality": 100}}
    for name in ("tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg"):
        kinds[f"絵-{name}.tif"] = {"compression": name}
    recipe = "[a] type=input height=0..1 output=height"
    for name, options in kinds.items():
        Image.fromarray(ramp).convert("RGB").save(folder / name, **options)
        words = ["render", recipe, "--size=48x32", "--bits=8", "-o", "-"]
        read = np.frombuffer(command(*words, f"--input=a={spell_path(folder / name)}"), "u1")
        assert np.abs(read.reshape(ramp.shape).astype(int) - ramp).max() <= 3, name
