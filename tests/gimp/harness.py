"""Real GIMP, with the built plug-in in a scratch profile, driven one call at a time.

    with Gimp(make_profile(folder, build_dir)) as gimp:
        image, layer = gimp.new_image(64, 48)
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "type=perlin")
        values = gimp.pixels(layer)

GIMP runs a Script-Fu loop that reads expressions from one named pipe and answers into another. So
one start serves many tests, and a test can work a dialog between send() and receive().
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

from numpy.typing import NDArray
from xcf import Xcf

T = TypeVar("T")

INTERACTIVE, NONINTERACTIVE, LAST_VALUES = 0, 1, 2
RGB, GRAY = 0, 1

# GIMP's number for each linear precision; the gamma one is 50 more.
LINEAR_PRECISIONS = {"u8": 100, "u16": 200, "u32": 300, "f16": 500, "f32": 600, "f64": 700}

# Querying all of GIMP's plug-ins would take most of a test run.
STOCK_PLUG_INS = ("script-fu", "file-png", "file-tiff", "file-gif-save")

ASAN_OPTIONS = "detect_leaks=0:handle_segv=2"
FAULTS = re.compile(r"Sanitizer|runtime error:|\(tilenoise:\d+\).*(CRITICAL|WARNING)|fatal error")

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


def to_scheme(value: object) -> str:
    if isinstance(value, bytes):
        return "#(" + " ".join(map(str, value)) + ")"
    if isinstance(value, list | tuple):
        return "(list " + " ".join(map(to_scheme, value)) + ")"
    if not isinstance(value, str | Path):
        return repr(int(value) if isinstance(value, bool) else value)
    # A literal holds 1023 bytes at most.
    text = str(value)
    pieces = [text[i : i + 200] for i in range(0, len(text), 200)] or [""]
    literals = ['"' + piece.replace("\\", "\\\\").replace('"', '\\"') + '"' for piece in pieces]
    return literals[0] if len(literals) == 1 else f"(string-append {' '.join(literals)})"


def from_scheme(text: str) -> Any:
    """Lists and vectors become lists; what is no string, number or boolean stays as its text."""
    escapes = {"n": "\n", "r": "\r", "t": "\t"}
    stack: list[list[Any]] = [[]]
    for token in re.findall(r'"(?:\\.|[^"\\])*"|#?\(|\)|[^\s()]+', text):
        if token in ("(", "#("):
            stack.append([])
        elif token == ")":
            finished = stack.pop()
            stack[-1].append(finished)
        elif token.startswith('"'):
            stack[-1].append(re.sub(r"\\(.)", lambda m: escapes.get(m[1], m[1]), token[1:-1]))
        elif re.fullmatch(r"-?\d+", token):
            stack[-1].append(int(token))
        elif re.fullmatch(r"-?\d+\.\d+(e[-+]\d+)?", token):
            stack[-1].append(float(token))
        else:
            stack[-1].append({"#t": True, "#f": False}.get(token, token))
    return stack[0][0]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=120).stdout


def make_profile(folder: Path, build_dir: Path, stock: tuple[str, ...] = STOCK_PLUG_INS) -> Path:
    """Install the built plug-in and its catalogs as a user would, beside some of GIMP's own."""
    home = folder / "plug-ins" / "tilenoise"
    home.mkdir(parents=True)
    shutil.copy2(build_dir / "plugin" / "tilenoise", home)
    for catalog in (build_dir / "po").glob("*/LC_MESSAGES/tilenoise.mo"):
        place = home / "locale" / catalog.relative_to(build_dir / "po")
        place.parent.mkdir(parents=True)
        shutil.copy2(catalog, place)

    gimp_lib = Path(output_of("pkg-config", "--variable=gimplibdir", "gimp-2.0").strip())
    for name in stock:
        (folder / "plug-ins" / name).symlink_to(gimp_lib / "plug-ins" / name)
    for name in ("gradients", "tmp"):
        (folder / name).mkdir()
    (folder / "gimprc").write_text('(plug-in-path "${gimp_dir}/plug-ins")\n(check-updates no)\n')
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
        seconds: int = 600,
    ) -> None:
        self.profile = profile
        self.folder = Path(tempfile.mkdtemp(dir=profile / "tmp"))
        self._log = self.folder / "log"
        self._log_read = 0
        self._messages = ""
        pipes = {name: self.folder / name for name in ("requests", "answers")}
        for pipe in pipes.values():
            os.mkfifo(pipe)
        self._requests, self._answers = (os.open(pipe, os.O_RDWR) for pipe in pipes.values())

        command = ["gimp", "--new-instance", "--no-splash"] if windows else ["gimp-console", "-i"]
        command += ["--no-fonts", "--console-messages", "--stack-trace-mode=never"]
        command += [] if data else ["--no-data"]
        command += ["-b", LOOP.format(**{name: to_scheme(pipe) for name, pipe in pipes.items()})]
        inherited = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "LANGUAGE")}
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                ["timeout", "--kill-after=5", str(seconds), *command, "-b", "(gimp-quit 0)"],
                env={
                    **inherited,
                    "GIMP2_DIRECTORY": str(profile),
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

    def send(self, expression: str) -> None:
        """Start one Script-Fu expression, without waiting for it."""
        os.write(self._requests, f"(begin {expression}\n)\n".encode())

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
        return value

    def eval(self, expression: str) -> Any:
        self.send(expression)
        return self.receive()

    def start(self, procedure: str, *arguments: object) -> None:
        """Start a procedure, such as one with a dialog. receive() gives its list of results."""
        self.send(f"({procedure} {' '.join(map(to_scheme, arguments))})")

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
        linear: bool = False,
        alpha: bool = False,
    ) -> tuple[int, int]:
        """An image and its one layer, which is white."""
        number = LINEAR_PRECISIONS[precision] + (0 if linear else 50)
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
