"""The Windows installer and zip under Wine, compared with the command of the Linux archive."""

import configparser
import os
import re
import shutil
import socket
import subprocess

import numpy as np
import packages
import pytest
from harness import NONINTERACTIVE, locale_environment, output_of, wait_for
from installed import User
from PIL import Image
from screen import Screen
from wine import GIMP, Windows, windows_path

pytestmark = pytest.mark.release

WIDTH, HEIGHT = 96, 64
SIZE = f"--size={WIDTH}x{HEIGHT}"
NEW_IMAGE = ["image", WIDTH, HEIGHT]
MATERIAL = "preset=old-brick"
WINDOWS_DLLS = r"api-ms-win-crt-.*|kernel32|user32|shell32|advapi32"
# Their names have not changed since GIMP 3.0, unlike those of the codecs that GIMP bundles.
GIMPS_DLLS = (
    r"lib(gimp\w*-3\.0-0|gegl-0\.4-0|babl-0\.1-0|g[td]k-3-0|gdk_pixbuf-2\.0-0|cairo-2|atk-1\.0-0"
    r"|pango(cairo)?-1\.0-0|g(lib|object|io|module)-2\.0-0|json-glib-1\.0-0|intl-8)"
)


@pytest.fixture(scope="module")
def screen():
    with Screen("1600x1000") as screen:
        yield screen


@pytest.fixture(scope="module")
def windows(tmp_path_factory, screen):
    windows = Windows(tmp_path_factory.mktemp("windows"), screen)
    yield windows
    windows.close()


@pytest.fixture(scope="module")
def unzipped(tmp_path_factory):
    return packages.unpack("gimp3-windows-x64.zip", tmp_path_factory.mktemp("zip"))


@pytest.fixture(scope="module")
def linux(tmp_path_factory):
    files = packages.unpack("gimp3-linux-x64.tar.xz", tmp_path_factory.mktemp("linux"))
    program = files / "command/tilenoise"
    return lambda *words: subprocess.run([program, *words], check=True, capture_output=True).stdout


def install(windows, **options):
    windows.run(packages.find("setup.exe"), "/S", **options)


def users_files(windows):
    """But for the temporary ones."""
    files = packages.contents(windows.local.parent)
    return {path: data for path, data in files.items() if "Temp" not in path.parts}


@pytest.fixture(scope="class")
def installed(windows):
    """GIMP has been started once, and then the installer."""
    windows.in_gimp(NEW_IMAGE)
    install(windows)
    return windows


def assert_rgb(path, linux, recipe, tolerance=0):
    """The first layer in a file of the command "pixels"."""
    saved = np.fromfile(path, "u1").reshape(-1, HEIGHT, WIDTH, 3)[0]
    wanted = np.frombuffer(linux("render", recipe, SIZE, "--bits=8", "-o", "-"), "u1")
    assert wanted.std() > 5
    assert np.abs(saved.astype(int) - wanted.reshape(HEIGHT, WIDTH, -1)[..., :3]).max() <= tolerance


def read(path):
    if path.suffix == ".exr":
        return output_of("oiiotool", "--hash", path).split("SHA-1:")[1]
    if path.suffix == ".png":
        with Image.open(path) as picture:
            return picture.mode, picture.size, picture.tobytes()
    return path.read_bytes()


def assert_same_files(ours, theirs):
    """The compressed ones by their pixels."""
    assert sorted(os.listdir(ours)) == sorted(os.listdir(theirs)) != []
    for path in theirs.iterdir():
        assert read(ours / path.name) == read(path), path.name


def test_it_needs_only_windows_and_gimps_libraries(unzipped):
    programs = [unzipped / "plug-ins/tilenoise/tilenoise.exe", unzipped / "gegl/tilenoise.dll"]
    for program in programs:
        needed = re.findall(r"DLL Name: (.*)\.dll", output_of("llvm-objdump-19", "-p", program))
        assert "libglib-2.0-0" in needed
        assert not [
            n for n in needed if not re.fullmatch(f"{WINDOWS_DLLS}|{GIMPS_DLLS}", n.lower())
        ]
    packages.assert_no_path_of_the_build([*programs, *unzipped.glob("command/*")])


class TestCommand:
    """From the zip, with no GIMP on PATH."""

    @pytest.fixture
    def command(self, windows, unzipped):
        return lambda *words: windows.run(unzipped / "command/tilenoise.exe", *words)

    def test_every_preset_on_standard_output(self, command, linux, source_dir):
        presets = [
            path.stem for path in source_dir.glob("core/recipe/presets/built-in/*.tilenoise")
        ]
        assert len(presets) > 30
        for preset in presets:
            words = ["render", f"preset={preset}", "--size=48x32", "-o", "-"]
            assert command(*words) == linux(*words), preset

    def test_every_format_with_names_outside_the_code_page(self, command, linux, tmp_path):
        ours, theirs = tmp_path / "岩", tmp_path / "linux"
        ours.mkdir()
        theirs.mkdir()
        recipe = tmp_path / "石.tilenoise"
        recipe.write_text("type=perlin octaves=2\n")
        for ending in ("png", "tif", "exr", "dds", "ktx2", "nrrd", "vdb", "raw"):
            words = ["render", "--size=32x16x4", "-o"]
            command(*words, windows_path(ours / f"石.{ending}"), windows_path(recipe))
            linux(*words, theirs / f"石.{ending}", recipe)
        assert_same_files(ours, theirs)

    def test_it_reads_pictures(self, command, tmp_path):
        packages.assert_pictures_are_read(command, windows_path, tmp_path)


class TestInstaller:
    @pytest.fixture(autouse=True)
    def no_gimp(self, windows):
        for folder in (
            windows.roaming / "GIMP",
            windows.local / "gegl-0.4",
            windows.program_folder,
        ):
            shutil.rmtree(folder, ignore_errors=True)

    def assert_refused(self, windows, message):
        before = users_files(windows)
        install(windows, status=2)
        assert message in windows.errors
        assert users_files(windows) == before

    def test_no_gimp(self, windows):
        self.assert_refused(windows, "GIMP 3 was not found")

    def test_an_old_gimp(self, windows):
        (windows.roaming / "GIMP/2.10").mkdir(parents=True)
        self.assert_refused(windows, "too old")

    def test_a_folder_that_cannot_be_written(self, windows):
        """The tests run as root, who can write anywhere but into a file."""
        windows.profile.mkdir(parents=True)
        (windows.roaming / "GIMP/3.2").mkdir()
        (windows.roaming / "GIMP/3.2/plug-ins").touch()
        self.assert_refused(windows, "Cannot write to the folder")

    def test_update_and_uninstall_in_every_profile(self, windows, unzipped):
        profiles = [windows.profile, windows.roaming / "GIMP/3.2", windows.local / "My GIMP"]
        chosen = {"GIMP3_DIRECTORY": windows_path(profiles[2])}
        own = [
            windows.local / "tilenoise/presets/a.tilenoise",
            windows.roaming / "GIMP/2.10/gimprc",
        ]
        for path in own + [profile / "plug-ins/notes.txt" for profile in profiles]:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("seed=1\n")
        before = {path: data for path, data in users_files(windows).items() if data}

        for _ in range(2):
            install(windows, environment=chosen)
            for profile in profiles:
                folder = profile / "plug-ins/tilenoise"
                assert packages.contents(folder) == packages.contents(
                    unzipped / "plug-ins/tilenoise"
                )
                (folder / "outdated").write_text("of an older version")
        key = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Tilenoise"
        assert b"uninstall.exe" in windows.run("reg", "query", key)
        assert b"tilenoise" in windows.run(
            windows.program_folder / "command/tilenoise.exe", "--version"
        )

        # It copies itself elsewhere, and goes on from there.
        windows.run(windows.program_folder / "uninstall.exe", "/S", environment=chosen)
        wait_for(lambda: windows.start("reg", "query", key).wait() == 1, "the uninstaller")
        assert {path: data for path, data in users_files(windows).items() if data} == before
        shutil.rmtree(windows.local / "tilenoise")


class Dialog:
    """Sees the dialog through the probe, and clicks on it."""

    def __init__(self, screen):
        self.screen = screen
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        probe = windows_path(GIMP / "lib/probe.dll")
        self.environment = {"GTK_MODULES": probe, "TILENOISE_PROBE": str(self.port)}

    def widgets(self):
        found = configparser.ConfigParser(interpolation=None, delimiters="=")
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=120) as probe:
                found.read_string(probe.makefile(encoding="utf-8").read())
        except ConnectionError:
            pass
        return found

    def wait(self, name, flag="sensitive"):
        def look():
            widgets = self.widgets()
            return widgets.getboolean(name, flag, fallback=False) and widgets[name]

        return wait_for(look, name, 240)

    def click(self, name):
        x, y, width, height = map(int, self.wait(name)["box"].split(";")[:4])
        self.screen.xdotool("mousemove", x + width // 2, y + height // 2, "click", 1)


@pytest.fixture(scope="module")
def linux_gimp(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("linux-gimp"))
    user.run(packages.unpack("gimp3-linux-x64.tar.xz", user.home / "Downloads") / "install.sh")
    with user.gimp() as gimp:
        yield gimp


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    """Wine takes Windows's language from the locale."""
    return locale_environment(tmp_path_factory.mktemp("locales"), "de_DE") | {"LANG": "de_DE.UTF-8"}


class TestPlugIn:
    def test_a_material_is_rendered_updated_and_exported(
        self, installed, linux, linux_gimp, tmp_path
    ):
        ours, theirs = tmp_path / "Ziegel ü", tmp_path / "linux"
        ours.mkdir()
        theirs.mkdir()
        export = "plug-in-tilenoise-export-material"
        installed.in_gimp(
            NEW_IMAGE,
            ["call", "plug-in-tilenoise", "recipe=type=worley"],
            ["pixels", tmp_path / "plain"],
            ["call", "plug-in-tilenoise-material", f"recipe={MATERIAL}"],
            ["pixels", tmp_path / "made"],
            ["call", "plug-in-tilenoise-update", "pairs=seed=7"],
            ["pixels", tmp_path / "updated"],
            ["call", export, f"filename={windows_path(ours)}\\石", "options=target=gltf"],
            ["call", export, f"filename={windows_path(ours)}\\ü", "options=target=unreal"],
        )
        assert_rgb(tmp_path / "plain", linux, "type=worley")
        assert_rgb(tmp_path / "made", linux, f"{MATERIAL} output=color")
        assert_rgb(tmp_path / "updated", linux, f"{MATERIAL} seed=7 output=color")

        image, _ = linux_gimp.new_image(WIDTH, HEIGHT)
        group = linux_gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, MATERIAL)
        linux_gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, group, "seed=7")
        linux_gimp.call(export, NONINTERACTIVE, image, group, theirs / "石", "target=gltf")
        linux_gimp.call(export, NONINTERACTIVE, image, group, theirs / "ü", "target=unreal")
        assert_same_files(ours, theirs)

    def test_the_live_filter_in_german(self, installed, linux, german, tmp_path):
        commands = [NEW_IMAGE, ["filter", "type=worley"], ["pixels", tmp_path / "filtered"]]
        gimp = installed.start_gimp(*commands, environment=german)
        assert installed.answers(gimp) == ["ok", "Rezept", "ok"]
        assert_rgb(tmp_path / "filtered", linux, "type=worley", tolerance=1)

    @pytest.mark.parametrize("title", ["Tileable Noise", "Kachelbares Rauschen"])
    def test_a_preset_is_chosen_and_rendered_by_mouse(
        self, installed, screen, linux, german, tmp_path, title
    ):
        (installed.profile / "tilenoiserc").unlink(missing_ok=True)
        dialog = Dialog(screen)
        gimp = installed.start_gimp(
            NEW_IMAGE,
            ["call", "plug-in-tilenoise", "run-mode=0", "recipe=type=perlin"],
            ["top"],
            ["pixels", tmp_path / "chosen"],
            environment=dialog.environment | ({} if title == "Tileable Noise" else german),
        )
        dialog.wait(f"window/{title}")
        rows = wait_for(
            lambda: [n for n in dialog.widgets() if n.startswith("presets/")], "presets"
        )
        dialog.click(rows[1])
        dialog.wait(rows[1], "active")
        screen.shoot(tmp_path / "dialog.png")
        dialog.click("label/OK")

        _, called, recipe, _ = installed.answers(gimp)
        assert called == "ok"
        assert len(recipe.split()) > 5, "a preset has many settings"
        assert_rgb(tmp_path / "chosen", linux, f"{recipe} output=color")
