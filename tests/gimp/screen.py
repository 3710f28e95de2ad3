"""A private X server with a window manager, for working GIMP's windows by keyboard and mouse."""

import os
import subprocess
from pathlib import Path

from harness import wait_for

# With xkb-data 2.48, xdotool adds Alt to a function key that is given by name.
KEYCODES = {f"F{n}": 66 + n for n in range(1, 11)} | {"F11": 95, "F12": 96}


class Screen:
    def __init__(self, size="1366x768"):
        # An X server resets when its last client leaves, and drops one that is connecting.
        options = ["-noreset", "-displayfd", "1", "-nolisten", "tcp"]
        self._server = subprocess.Popen(
            ["Xvfb", *options, "-screen", "0", f"{size}x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.environment = {"DISPLAY": ":" + self._server.stdout.readline().strip()}
        self._manager = subprocess.Popen(
            ["openbox", "--sm-disable"],
            env=os.environ | self.environment,
            stderr=subprocess.DEVNULL,
        )
        # xdotool prints a number even when there is no window manager, so its status decides.
        wait_for(lambda: self._run("xdotool", "get_desktop").returncode == 0, "the window manager")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in (self._manager, self._server):
            process.terminate()
            process.wait()
        self._server.stdout.close()

    def _run(self, *command):
        environment = os.environ | self.environment | {"LC_ALL": "C.UTF-8"}
        return subprocess.run(
            list(map(str, command)),
            env=environment,
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )

    def xdotool(self, *arguments):
        done = self._run("xdotool", *arguments)
        done.check_returncode()
        return done.stdout

    def find(self, title):
        """The visible windows whose title matches the regular expression."""
        return self._run("xdotool", "search", "--onlyvisible", "--name", "--", title).stdout.split()

    def focus(self, title):
        """Wait for the window, and give it the keyboard."""
        window = wait_for(lambda: self.find(title), f"the window {title}")[0]
        self.xdotool("windowactivate", "--sync", window)
        return window

    def keys(self, *keys):
        self.xdotool("key", "--delay", "30", *(KEYCODES.get(key, key) for key in keys))

    def type(self, text):
        self.xdotool("type", "--", text)

    def shoot(self, path: Path, window="root"):
        self._run("import", "-window", window, path).check_returncode()
