"""A Windows user under Wine, whose name has accents, with the GIMP of windows-gimp3/build."""

import os
import shlex
import subprocess
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tilenoise"
GIMP = CACHE / "windows-gimp"
NAME = "Zoë Müller"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    def __init__(self, folder, screen):
        self.folder = folder
        self.environment = screen.environment | {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": NAME,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            # Or Wine offers to download .NET and a browser, adds entries to the user's menus, and
            # waits in its debugger after a crash.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        }
        home = folder / "wine/drive_c/users" / NAME
        self.roaming, self.local = home / "AppData/Roaming", home / "AppData/Local"
        self.profile = self.roaming / "GIMP/3.0"
        self.program_folder = self.local / "Programs/Tilenoise"
        (folder / "wine").mkdir()
        # The server would otherwise stop between programs, and take seconds to start again.
        self._server = subprocess.Popen(["wineserver", "-f", "-p"], env=self.environment)
        self.run("wineboot", "--init")
        assert self.roaming.is_dir()

    def close(self):
        subprocess.run(["wineserver", "-k"], env=self.environment, timeout=60, check=False)
        self._server.wait(60)

    def start(self, *command, environment=None):
        """Its output goes to files, since Wine's services would keep a pipe open."""
        with (self.folder / "out").open("wb") as out, (self.folder / "err").open("wb") as err:
            return subprocess.Popen(
                ["timeout", "600", "wine", *command],
                env=self.environment | (environment or {}),
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
            )

    @property
    def errors(self):
        return (self.folder / "err").read_text(errors="replace")

    def run(self, *command, status=0, environment=None):
        """On a very busy machine, Wine's server may kill a program that is slow to exit."""
        found = self.start(*command, environment=environment).wait()
        assert found == status, f"status {found}: {self.errors[-4000:]}"
        return (self.folder / "out").read_bytes()

    def start_gimp(self, *commands, environment=None):
        """The commands are those of windows-gimp3/batch.c, each a list of words."""
        script = self.folder / "script"
        lines = [
            shlex.join(
                windows_path(word) if isinstance(word, Path) else str(word) for word in words
            )
            for words in commands
        ]
        script.write_text("\n".join(lines))
        script.with_suffix(".answers").unlink(missing_ok=True)
        options = ["-i", "--no-fonts", "--batch-interpreter=batch", "-b", windows_path(script)]
        program = GIMP / "bin/gimp-console-3.0.exe"
        return self.start(program, *options, "--quit", environment=environment)

    def answers(self, gimp):
        assert gimp.wait() == 0, self.errors[-4000:]
        return (self.folder / "script.answers").read_text().splitlines()

    def in_gimp(self, *commands):
        """Every command must succeed."""
        assert self.answers(self.start_gimp(*commands)) == ["ok"] * len(commands), self.errors
