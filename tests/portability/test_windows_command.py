"""The command, built for Windows and run under Wine, writes what it writes on Linux.

It runs with conda-forge's Windows builds of GLib and libtiff. The other codecs are left out.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

pytestmark = pytest.mark.release

COMPILER = "x86_64-w64-mingw32-gcc-win32"
PACKAGES = ["libglib", "libtiff"]
DLLS = ["glib-2.0-0", "gobject-2.0-0", "gio-2.0-0", "intl-8", "tiff"]
PARTS = ("core/noise/", "core/surface/", "core/recipe/", "core/parallel/", "core/export/", "cli/")
LEFT_OUT = re.compile(r"-avx(2|512)\.a|(exr|gltf|png|jpeg)\.c\.o$")
UNDEFINED = ["-UTN_HAS_AVX", *(f"-UTN_WITH_{name}" for name in ("PNG", "EXR", "GLTF", "JPEG"))]

# The packages have gettext's library, but not its header.
LIBINTL_H = """
#define dgettext libintl_dgettext
char *dgettext(const char *domain, const char *text) __attribute__((format_arg(2)));
"""

# Nor do they have glibconfig.h. These make Linux's into that of Windows, where a long has 32 bits.
GLIBCONFIG_EDITS = [
    (r"signed long (g\w+);", r"signed long long \1;"),
    (r"(val##U?L)\)", r"\1L)"),
    (r'"l([iu]?)"', r'"ll\1"'),
    (r"(GLIB_SIZEOF_LONG\s+)8", r"\g<1>4"),
    (r"(G_M(?:AX|IN)S?SIZE\s+G_M(?:AX|IN)U?)LONG", r"\1INT64"),
    (r"#define GLIB_HAVE_ALLOCA_H", ""),
    (r"#define G_OS_UNIX", "#define G_OS_WIN32\n#define G_PLATFORM_WIN32"),
    (r"typedef int GPid", "typedef void *GPid"),
]

RENDER = ["render", "type=perlin", "frequency=5", "seed=3", "--size", "96x64"]


def run(*command, **options):
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, timeout=1800, check=False, **options
    )
    assert done.returncode == 0, done.stderr[-2000:].decode(errors="replace")
    return done.stdout


@pytest.fixture(scope="module")
def libraries():
    prefix = Path.home() / ".cache/tilenoise" / "-".join(["windows", *PACKAGES])
    if not (prefix / "complete").exists():
        shutil.rmtree(prefix, ignore_errors=True)
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "--quiet", "--yes", "--prefix", prefix, *source, *PACKAGES)
        (prefix / "complete").touch()
    return prefix / "Library"


def glib_headers(folder):
    """Writes the missing headers. Returns the folder of this system's GLib, which they go with."""

    def glib_folder(name):
        return Path(run("pkg-config", f"--variable={name}", "glib-2.0").decode().strip())

    config = (glib_folder("libdir") / "glib-2.0/include/glibconfig.h").read_text()
    for pattern, replacement in GLIBCONFIG_EDITS:
        config, count = re.subn(pattern, replacement, config)
        assert count, f"glibconfig.h has no {pattern}"
    (folder / "glibconfig.h").write_text(config)
    (folder / "libintl.h").write_text(LIBINTL_H)
    return glib_folder("includedir") / "glib-2.0"


def command_units(build_dir):
    """Each source of the Linux command, with the flags that bear on its meaning, but for AVX."""
    for unit in json.loads((build_dir / "compile_commands.json").read_text()):
        if unit["output"].startswith(PARTS) and not LEFT_OUT.search(unit["output"]):
            flags = shlex.split(unit["command"])
            kept = [flag for flag in flags if flag.startswith(("-D", "-I", "-std", "-ffp"))]
            yield [*kept, *UNDEFINED, unit["file"]]


@pytest.fixture(scope="module")
def program(source_dir, build_dir, libraries, tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows-command")
    units = list(command_units(build_dir))
    objects = [folder / f"{number}.o" for number in range(len(units))]

    # The libraries use the Universal C Runtime, and share file descriptors and errno with us.
    flags = ["-D_UCRT", "-D__MSVCRT_VERSION__=0xE00", "-Werror=implicit-function-declaration"]
    specs = run(COMPILER, "-dumpspecs").replace(b"-lmsvcrt", b"-lucrtbase")
    (folder / "specs").write_bytes(specs)
    flags += ["-O0", f"-I{source_dir}"]
    flags += [f"-isystem{path}" for path in (folder, glib_headers(folder), libraries / "include")]

    def compile_unit(unit, output):
        run(COMPILER, *flags, "-c", *unit, "-o", output, cwd=build_dir)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(compile_unit, units, objects))
    dlls = [libraries / f"bin/{name}.dll" for name in DLLS]
    run(COMPILER, f"-specs={folder}/specs", *objects, *dlls, "-o", folder / "tilenoise.exe")
    return folder / "tilenoise.exe"


@pytest.fixture(scope="module")
def on_windows(program, libraries):
    env = os.environ | {
        "WINEPREFIX": str(program.parent / "wine"),
        "WINEPATH": str(libraries / "bin"),
        "WINEDEBUG": "-all",
        # Or wine offers to download .NET and a browser, and adds entries to the user's menus.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "DISPLAY": "",
        # Wine then reads our arguments as UTF-8, and takes a code page that has no 石.
        "LC_ALL": "C.UTF-8",
    }
    return lambda *words, cwd=None: run("wine", program, *words, env=env, cwd=cwd)


def test_standard_output_is_binary(cli, on_windows):
    expected = run(cli, *RENDER, "-o", "-")
    assert b"\n" in expected, "text mode would change nothing in this picture"
    written = on_windows(*RENDER, "-o", "-")
    assert len(written) == 96 * 64 * 4
    assert written == expected


def test_names_outside_the_code_page(cli, on_windows, tmp_path):
    """The name of a recipe, of a folder, and of the file that is written."""
    (tmp_path / "石.tilenoise").write_text("octaves=2\n")
    (tmp_path / "岩").mkdir()
    run(cli, *RENDER, "石.tilenoise", "-o", "linux.tif", cwd=tmp_path)
    on_windows(*RENDER, "石.tilenoise", "-o", "岩\\石.tif", cwd=tmp_path)

    assert os.listdir(tmp_path / "岩") == ["石.tif"]
    with Image.open(tmp_path / "岩/石.tif") as written, Image.open(tmp_path / "linux.tif") as linux:
        assert (written.mode, written.size) == (linux.mode, linux.size)
        assert written.tobytes() == linux.tobytes()
