"""Real GIMP, with the built plug-in in a scratch profile, driven one call at a time.

    with Gimp(make_profile(folder, build_dir)) as gimp:
        image, layer = gimp.new_image(64, 48)
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "type=perlin")
        values = gimp.pixels(layer)

GIMP runs a Script-Fu loop that reads expressions from one named pipe and answers into another. So
one start serves many tests, and a test can work a dialog between send() and receive().

The GIMP is whichever the system has. call() and start() take GIMP 2.10's names and arguments and
give its results with both: see dialect.py. eval() and send() pass their text on as it is.
"""

import os
import re
import select
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

from dialect import GIMP_3, expression, from_scheme, results_of, to_scheme
from numpy.typing import NDArray
from xcf import Xcf

T = TypeVar("T")

INTERACTIVE, NONINTERACTIVE, LAST_VALUES = 0, 1, 2
RGB, GRAY = 0, 1

HOST, API = ("gimp3", "3.0") if GIMP_3 else ("gimp2", "2.0")
PROFILE_VARIABLE = "GIMP3_DIRECTORY" if GIMP_3 else "GIMP2_DIRECTORY"

# GIMP's number for a precision is the sum of these two.
CURVES = {"linear": 0, "gamma": 50} | ({"perceptual": 75} if GIMP_3 else {})
LINEAR_PRECISIONS = {"u8": 100, "u16": 200, "u32": 300, "f16": 500, "f32": 600, "f64": 700}

# Querying all of GIMP's plug-ins would take most of a test run.
STOCK_PLUG_INS = (
    "script-fu",
    "file-png",
    "file-tiff",
    "file-gif-export" if GIMP_3 else "file-gif-save",
)

ASAN_OPTIONS = "detect_leaks=0:handle_segv=2"
# GIMP 3 may close its pipe once it has the result, before libgimp has said goodbye.
FAULTS = re.compile(
    r"Sanitizer|runtime error:|fatal error"
    r"|\(tilenoise:\d+\).*(CRITICAL|WARNING)(?!.*gimp_flush\(\): error)"
)

# Errors come back as (#f "message"), and values as (#t value).
LOOP = """
(let ((requests (open-input-file {requests})))
  (let next ((request (read requests)))
    (let* ((answer (call/cc (lambda (escape)
                     (set! *error-hook* (lambda (message . rest) (escape (list #f message))))
                     (list #t (eval request (interaction-environment))))))
           (answers (open-output-file {answers})))
      (write answer answers)
      (newline answers)
      (close-output-port answers)
      (next (read requests)))))
"""


class GimpError(Exception):
    """What a script is told when a procedure fails."""


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = 60) -> T:
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.03)
    return result


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=120).stdout


def make_profile(folder: Path, build_dir: Path, stock: tuple[str, ...] = STOCK_PLUG_INS) -> Path:
    """Install the built plug-in and its catalogs as a user would, beside some of GIMP's own."""
    home = folder / "plug-ins" / "tilenoise"
    home.mkdir(parents=True)
    shutil.copy2(build_dir / "plugin" / "host" / HOST / "tilenoise", home)
    (home / "locale").mkdir()
    for catalog in (build_dir / "po").glob("*/LC_MESSAGES/tilenoise.mo"):
        place = home / "locale" / catalog.relative_to(build_dir / "po")
        place.parent.mkdir(parents=True)
        shutil.copy2(catalog, place)

    gimp_lib = Path(output_of("pkg-config", "--variable=gimplibdir", f"gimp-{API}").strip())
    for name in stock:
        (folder / "plug-ins" / name).symlink_to(gimp_lib / "plug-ins" / name)
    for name in ("gradients", "tmp"):
        (folder / name).mkdir()
    settings = ['plug-in-path "${gimp_dir}/plug-ins"', "check-updates no"]
    if GIMP_3:
        version = output_of("pkg-config", "--modversion", "gimp-3.0").strip()
        settings += [f'config-version "{version}"', "show-welcome-dialog no"]
    (folder / "gimprc").write_text("".join(f"({setting})\n" for setting in settings))
    return folder


def locale_environment(folder: Path, name: str) -> dict[str, str]:
    """Compile a locale such as de_DE into the folder, so that the system need not have it."""
    folder.mkdir(parents=True, exist_ok=True)
    output_of("localedef", "-i", name, "-f", "UTF-8", folder / f"{name}.UTF-8")
    return {"LOCPATH": str(folder), "LC_ALL": f"{name}.UTF-8", "LANGUAGE": name}


class Gimp:
    """One GIMP. Dialogs need DISPLAY in `environment`; `windows` starts GIMP's own interface."""

    def __init__(
        self,
        profile: Path,
        environment: Mapping[str, str] | None = None,
        *,
        windows: bool = False,
        data: bool = False,
    ) -> None:
        self.profile = profile
        self.folder = Path(tempfile.mkdtemp(dir=profile / "tmp"))
        self._log = self.folder / "log"
        self._log_read = 0
        self._messages = ""
        self._procedure: str | None = None
        pipes = {name: self.folder / name for name in ("requests", "answers")}
        for pipe in pipes.values():
            os.mkfifo(pipe)
        self._requests, self._answers = (os.open(pipe, os.O_RDWR) for pipe in pipes.values())

        command = ["gimp", "--new-instance", "--no-splash"] if windows else ["gimp-console", "-i"]
        command += ["--console-messages", "--stack-trace-mode=never"]
        command += [] if data else ["--no-data", "--no-fonts"]
        command += ["--batch-interpreter", "plug-in-script-fu-eval"]
        command += ["-b", LOOP.format(**{name: to_scheme(pipe) for name, pipe in pipes.items()})]
        command += ["--quit"] if GIMP_3 else ["-b", "(gimp-quit 0)"]
        inherited = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "LANGUAGE")}
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                ["timeout", "--kill-after=5", "30m", *command],
                env={
                    **inherited,
                    PROFILE_VARIABLE: str(profile),
                    "LC_ALL": "C.UTF-8",
                    "NO_AT_BRIDGE": "1",
                    "ASAN_OPTIONS": ASAN_OPTIONS,
                    **(environment or {}),
                },
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        os.close(self._requests)
        os.close(self._answers)

    def send(self, script: str) -> None:
        """Start one Script-Fu expression, without waiting for it."""
        self._procedure = None
        os.write(self._requests, f"(begin {script}\n)\n".encode())

    def receive(self, seconds: float = 120) -> Any:
        """Wait for its value. A sanitizer's report or a warning from the plug-in fails the test."""
        answer = b""
        deadline = time.monotonic() + seconds
        while not answer.endswith(b"\n"):
            if select.select([self._answers], [], [], 0.25)[0]:
                answer += os.read(self._answers, 1 << 16)
            elif self._process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(f"GIMP gave no answer:\n{self._log.read_text()[-4000:]}")
        self._read_log()
        succeeded, value = from_scheme(answer.decode(errors="replace"))
        if not succeeded:
            raise GimpError(value)
        return results_of(self._procedure, value) if self._procedure else value

    def eval(self, script: str) -> Any:
        self.send(script)
        return self.receive()

    def start(self, procedure: str, *arguments: object) -> None:
        """Start a procedure, such as one with a dialog. receive() gives its list of results."""
        self.send(expression(procedure, *arguments))
        self._procedure = procedure

    def call(self, procedure: str, *arguments: object) -> Any:
        """Run a procedure, and give its only result, or the list if it has several."""
        self.start(procedure, *arguments)
        results = self.receive()
        return results[0] if len(results) == 1 else results

    def _read_log(self) -> None:
        fresh = self._log.read_bytes()[self._log_read :]
        self._log_read += len(fresh)
        text = fresh.decode(errors="replace")
        self._messages += text
        assert not FAULTS.search(text), text

    def messages(self) -> str:
        """What GIMP has printed since this was last asked."""
        self._read_log()
        text, self._messages = self._messages, ""
        return text

    @property
    def pid(self) -> int:
        return wait_for(lambda: children(self._process.pid), "GIMP to start")[0]

    def plug_in_pid(self) -> int | None:
        """The running Tilenoise process of this GIMP."""
        return next((pid for pid in children(self.pid) if status(pid, "Name") == "tilenoise"), None)

    def new_image(
        self,
        width: int,
        height: int,
        base: int = RGB,
        precision: str = "u8",
        *,
        curve: str = "gamma",
        alpha: bool = False,
    ) -> tuple[int, int]:
        """An image and its one layer, which is white."""
        number = LINEAR_PRECISIONS[precision] + CURVES[curve]
        image = self.call("gimp-image-new-with-precision", width, height, base, number)
        return image, self.add_layer(image, width, height, alpha=alpha)

    def add_layer(
        self, image: int, width: int, height: int, *, alpha: bool = False, parent: int = 0
    ) -> int:
        kind = 2 * self.call("gimp-image-base-type", image) + alpha
        layer: int = self.call("gimp-layer-new", image, width, height, kind, "Layer", 100, 28)
        self.call("gimp-image-insert-layer", image, layer, parent, 0)
        self.call("gimp-drawable-fill", layer, 2)
        return layer

    def add_mask(self, layer: int) -> int:
        """A white one."""
        mask: int = self.call("gimp-layer-create-mask", layer, 0)
        self.call("gimp-layer-add-mask", layer, mask)
        return mask

    def add_channel(self, image: int, width: int, height: int, name: str = "Channel") -> int:
        channel: int = self.call("gimp-channel-new", image, width, height, name, 50, [0, 0, 0])
        self.call("gimp-image-insert-channel", image, channel, 0, 0)
        return channel

    def images(self) -> list[int]:
        """The newest first."""
        return list(self.call("gimp-image-list")[1])

    def children(self, group: int) -> list[int]:
        """From the top down."""
        return list(self.call("gimp-item-get-children", group)[1])

    def layers(self, image: int) -> list[int]:
        """From the bottom up."""
        return list(reversed(self.call("gimp-image-get-layers", image)[1]))

    def pixels(self, drawable: int) -> NDArray[Any]:
        """The stored values, as rows, columns and components."""
        return self.pixels_of([drawable])[0]

    def pixels_of(self, drawables: list[int]) -> list[NDArray[Any]]:
        """The same for several drawables of one image."""
        image = self.call("gimp-item-get-image", drawables[0])
        path = self.folder / "pixels.xcf"
        self.call("gimp-xcf-save", NONINTERACTIVE, image, drawables[0], path, path)
        saved = Xcf(path)
        return [saved.pixels(self.call("gimp-item-get-tattoo", item)) for item in drawables]

    def recipe(self, item: int) -> str | None:
        """The text in the item's parasite."""
        if "tilenoise-recipe" not in self.call("gimp-item-get-parasite-list", item)[1]:
            return None
        return str(self.call("gimp-item-get-parasite", item, "tilenoise-recipe")[2])


def children(pid: int) -> list[int]:
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def status(pid: int, field: str) -> str | None:
    """The first word of a line in /proc/PID/status, or None once the process is gone."""
    try:
        found = re.search(rf"^{field}:\s*(\S+)", Path(f"/proc/{pid}/status").read_text(), re.M)
    except (FileNotFoundError, ProcessLookupError):
        return None
    return found[1] if found else None
