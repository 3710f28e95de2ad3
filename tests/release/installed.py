"""A user with an empty home folder, and checks on what is installed for them."""

import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from harness import NONINTERACTIVE, Gimp, GimpError, locale_environment, output_of
from PIL import Image

GIMP_VERSION = re.findall(r"\d+\.\d+", output_of("gimp-console", "--version"))[0]


class User:
    def __init__(self, folder):
        self.home = folder / 'Zoë "Z" O\'Neill'
        self.home.mkdir()
        self.profile = self.home / ".config/GIMP" / GIMP_VERSION
        self.command = self.home / ".local/bin/tilenoise"
        self.environment = {"HOME": str(self.home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        self.environment |= {k: v for k, v in os.environ.items() if k.startswith("CCACHE_")}

    def run(self, *command, status=0, cwd=None):
        done = subprocess.run(
            command,
            env=self.environment,
            cwd=cwd or self.home,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=1800,
            check=False,
        )
        assert done.returncode == status, done.stdout[-4000:]
        return done.stdout

    def files(self):
        return {path for path in self.home.rglob("*") if path.is_file()}

    def gimp(self, **environment):
        unset = {"XDG_CONFIG_HOME": "", "XDG_DATA_HOME": "", "XDG_CACHE_HOME": ""}
        return Gimp(self.profile, self.environment | unset | environment)

    def render(self, recipe, size):
        """The command's 8-bit gray picture."""
        path = self.home / "expected.png"
        self.run(self.command, "render", recipe, f"--size={size}x{size}", "--bits=8", "-o", path)
        picture = read_gray(path)
        path.unlink()
        assert picture.std() > 10
        return picture


def read_gray(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("L"))


def assert_gimp_renders_a_preset_and_speaks_german(user):
    locales = user.home / "locales"
    with user.gimp(**locale_environment(locales, "de_DE")) as gimp:
        image, layer = gimp.new_image(64, 64)
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "preset=cobblestone")
        assert np.array_equal(gimp.pixels(layer)[..., 0], user.render("preset=cobblestone", 64))
        with pytest.raises(GimpError, match=r"[Uu]nbekannt|keine Einstellung"):
            gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "sed=1")
    shutil.rmtree(locales)
