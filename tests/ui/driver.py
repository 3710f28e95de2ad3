"""Works the dialog as a user does, by mouse and keyboard, and sees it through probe.c."""

import itertools
import os
import socket
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from harness import GIMP_3, HOST, INTERACTIVE, Gimp, GimpError, wait_for
from PIL import ImageGrab

WIDTH, HEIGHT = 160, 96
FLAGS = ("sensitive", "tooltip", "focus", "active")
# The button that makes a slider jump to the pointer.
JUMP = 1 if GIMP_3 else 2
SERIALS = itertools.count()


@dataclass
class Widget:
    x: int
    y: int
    width: int
    height: int
    sensitive: bool
    tooltip: bool
    focus: bool
    active: bool
    text: str
    choices: list[str]
    page: list[int]  # the box of the scrolling page that it is on, if any

    @property
    def middle(self):
        return self.x + self.width // 2, self.y + self.height // 2


def assert_fits_a_laptop(window, image_strip=256):
    """At 1366 x 768, with room for a title bar, a panel and a strip of the image."""
    assert window.width <= 1366 - image_strip, window
    assert window.height <= 720 - 30


def least_difference(pixels, wanted):
    """The mean difference between `wanted` and the part of `pixels` that is most like it."""
    windows = np.lib.stride_tricks.sliding_window_view(pixels, wanted.shape)
    return np.abs(windows - wanted).mean((2, 3)).min()


class Dialog:
    """A GIMP that opens the dialog on a screen, any number of times."""

    def __init__(self, screen, profile, build_dir, environment=None, windows=False):
        self.screen = screen
        self.title = "Tileable Noise"
        self._closed = False
        self._socket = profile / f"p{next(SERIALS)}"
        probe = {
            "GTK_MODULES": str(build_dir / "tests" / "ui" / f"probe-{HOST}.so"),
            "TILENOISE_PROBE": str(self._socket),
        }
        environment = screen.environment | probe | (environment or {})
        self.gimp = Gimp(profile, environment, data=True, windows=windows)

    def close(self):
        if not self._closed:
            self.gimp.close()
        self._closed = True

    def open(self, image, drawable, recipe="", after_cancel=False):
        """Unless it is `after_cancel`, the recipe of an earlier test is not offered back."""
        if not after_cancel:
            (self.gimp.profile / "tilenoise-cancelled.tilenoise").unlink(missing_ok=True)
        self.start(self.title, "plug-in-tilenoise", image, drawable, recipe)

    def start(self, title, procedure, *arguments):
        for path in self._socket.parent.glob("p[0-9]*"):
            path.unlink()
        self.gimp.start(procedure, INTERACTIVE, *arguments)
        self.focus(title)

    def begin(self, recipe="version=1", on=None, **options):
        """Open on a new image, or `on` a layer, set to render into it and show actual pixels."""
        image, layer = on or self.gimp.new_image(WIDTH, HEIGHT, **options)
        self.open(image, layer, recipe)
        if self.wait("into").text != "This layer or channel":
            self.choose("into", "This layer or channel")
        self.click("actual-size")
        return image, layer

    def cancel(self):
        self.click("label/Cancel")
        self.cancelled()

    def cancelled(self):
        try:
            assert self.gimp.receive() == [False]
        except GimpError as error:
            assert GIMP_3, error

    def says(self, *words):
        self.wait("message", lambda message: all(word in message.text for word in words))

    def focus(self, title):
        self.wait(f"window/{title}")
        self.screen.focus(f"^{title}$")
        self.wait(f"window/{title}", lambda window: window.focus)

    def widgets(self, on_all_tabs=False):
        """Everything in sight by name, or else each tab's controls, with the tab as their text."""
        try:
            with socket.socket(socket.AF_UNIX) as probe:
                probe.settimeout(60)
                probe.connect(f"{self._socket}-all" if on_all_tabs else str(self._socket))
                text = probe.makefile(encoding="utf-8").read()
        except (FileNotFoundError, ConnectionError):
            return {}
        groups = {}
        for line in text.split("\n"):  # configparser would take most of a test's time
            if line.startswith("["):
                group = groups.setdefault(line[1:-1], {})
            elif line:
                key, _, value = line.partition("=")
                group[key] = value.strip()
        return {
            name: Widget(
                *map(int, group["box"].split(";")[:4]),
                *(group.get(flag) == "true" for flag in FLAGS),
                group.get("text", ""),
                group.get("choices", "").split("|"),
                [int(n) for n in group.get("page", "").split(";")[:-1]],
            )
            for name, group in groups.items()
            if "box" in group
        }

    def wait(self, name, holds=lambda widget: True):
        widget = None

        def look():
            nonlocal widget
            widget = self.widgets().get(name)
            return widget if widget and holds(widget) else None

        try:
            return wait_for(look, f"{name} to be as expected", 30)
        except TimeoutError as error:
            error.add_note(f"last seen as {widget}")
            raise

    def wait_text(self, name, text):
        self.wait(name, lambda widget: widget.text == text)

    def wait_gone(self, name):
        wait_for(lambda: name not in self.widgets(), f"{name} to go")

    def reach(self, name):
        """Wait until it can be used, and scroll its page until it is in sight."""
        while True:
            widget = self.wait(name, lambda widget: widget.sensitive and widget.width > 0)
            if not widget.page:
                return widget
            left, top, _, height = widget.page
            if top < widget.middle[1] < top + height:
                return widget
            wheel = 5 if widget.middle[1] > top else 4
            self.screen.xdotool("mousemove", left + 2, top + 2, "click", "--delay", 0, wheel)
            self.wait(name, lambda moved, y=widget.y: moved.y != y)

    def click(self, name, button=1):
        self.click_at(*self.reach(name).middle, button)

    def click_at(self, x, y, button=1, times=1):
        self.screen.xdotool("mousemove", x, y, "click", "--repeat", times, "--delay", 0, button)

    def click_close_box(self):
        window = self.wait(f"window/{self.title}")
        self.screen.xdotool("mousemove", window.x + window.width - 10, window.y - 10, "click", 1)

    def drag(self, start, dx, dy):
        end = start[0] + dx, start[1] + dy
        self.screen.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def slide(self, name, share):
        """One click that takes a slider to about this share of its length."""
        slider = self.reach(f"{name}-slider")
        self.click_along(slider, share, JUMP)

    def slide_to(self, name, value):
        """One drag of a slider, which ends as near to the value as it can."""
        slider = self.reach(f"{name}-slider")
        left, right, y = slider.x, slider.x + slider.width, slider.middle[1]
        self.screen.xdotool("mousemove", *slider.middle, "mousedown", JUMP)
        while right - left > 1:
            x = (left + right) // 2
            self.screen.xdotool("mousemove", x, y)
            self.widgets()
            shown = float(self.wait(name).text)
            if shown == value:
                break
            left, right = (x, right) if shown < value else (left, x)
        self.screen.xdotool("mouseup", JUMP)

    def click_along(self, widget, share, button=1):
        self.click_at(widget.x + 2 + round(share * (widget.width - 5)), widget.middle[1], button)

    @contextmanager
    def counting(self):
        """Lists each click and drag, and each run of the wheel. A key fails."""
        actions, send = [], self.screen.xdotool

        def count(*words):
            assert not {"key", "type"} & set(words)
            is_wheel = "click" in words and words[-1] in (4, 5)
            if is_wheel and actions[-1:] != ["wheel"]:
                actions.append("wheel")
            elif not is_wheel:
                actions.extend(word for word in words if word in ("click", "mousedown"))
            return send(*words)

        self.screen.xdotool = count
        try:
            yield actions
        finally:
            del self.screen.xdotool

    def take_preset(self, button, window, title):
        """Open a grid of presets, and click one."""
        if button:
            self.click(button)
        self.wait(f"window/{window}", lambda placed: placed.focus)
        self.pick("offered", title)
        self.wait_gone(f"window/{window}")

    def drag_row(self, name, y):
        """Drag and drop, which needs each move to be seen before the next."""
        x, start = self.reach(name).middle
        self.screen.xdotool("mousemove", x, start, "mousedown", 1)
        for step in (start + 12, start - 12, y + 1, y):
            self.widgets()
            self.screen.xdotool("mousemove", x, step)
        self.widgets()
        self.widgets()
        self.screen.xdotool("mouseup", 1)

    def rows(self, listing):
        """The labels in sight, in reading order."""
        found = {n: w for n, w in self.widgets().items() if n.startswith(f"{listing}/")}
        order = sorted(found, key=lambda name: (found[name].y, found[name].x))
        return [name.removeprefix(f"{listing}/") for name in order]

    def wait_rows(self, listing, labels):
        wait_for(lambda: self.rows(listing) == labels, f"the {listing} to be {labels}", 30)

    def select_layer(self, path):
        """Wait for it, since another layer's tabs lie in other places."""
        self.click(f"layers/{path}")
        self.wait(f"layers/{path}", lambda row: row.active)
        self.widgets()

    def tab(self, name):
        self.click(f"tab-{name}")

    def menu(self, button, *items):
        """Open a button's menu, and go through its items."""
        self.click(button)
        for item in items:
            self.click(f"item/{item}")
        self.wait_gone("menu")

    def stop_painting(self, channel):
        """From the bar in the screen's corner back to the whole dialog."""
        self.wait("painting-hint", lambda hint: channel in hint.text)
        self.wait(f"window/{self.title}", lambda bar: bar.x > 800 and bar.width < 500)
        self.click("stop-painting")
        self.wait(f"window/{self.title}", lambda whole: whole.x < 800 and whole.width > 500)

    def answer(self, window, text=None, then="Return"):
        """Type into a question, if it has a field, and press a key."""
        self.focus(window)
        if text:
            self.type("title", text, then=None)
        self.screen.keys(then)

    def choose(self, name, label):
        index = self.wait(name, lambda combo: label in combo.choices).choices.index(label)
        self.click(name)
        self.wait("menu")
        # A long menu scrolls, and the row that comes under the pointer would be selected.
        self.screen.xdotool("mousemove", 0, 0)
        self.wait("menu")
        self.screen.xdotool("key", "--delay", 1, "Home", *["Down"] * index, "Return")
        self.wait_gone("menu")
        self.wait_text(name, label)

    def choose_by_mouse(self, name, label):
        self.click(name)
        x, y = self.wait("menu").middle
        while True:
            menu, choice = self.wait("menu"), self.wait(f"choice/{label}")
            if menu.y + 4 < choice.middle[1] < menu.y + menu.height - 4:
                break
            wheel = 5 if choice.middle[1] > y else 4
            self.screen.xdotool("mousemove", x, y, "click", "--repeat", 3, "--delay", 0, wheel)
        self.screen.xdotool("mousemove", choice.middle[0] - 2, choice.middle[1])
        self.click(f"choice/{label}")
        self.wait_text(name, label)

    def pick(self, listing, label):
        """Scroll down to a row of a list, and click it."""
        middle = self.wait(listing).middle

        def rows():
            return {n: w.y for n, w in self.widgets().items() if n.startswith(f"{listing}/")}

        while f"{listing}/{label}" not in (seen := wait_for(rows, f"the {listing}")):
            self.screen.xdotool("mousemove", *middle, "click", "--delay", 0, 5)
            wait_for(lambda: rows() != seen, f"{label} among the {listing}", 30)
        self.click(f"{listing}/{label}")

    def type(self, name, text, then="Tab"):
        widget = self.reach(name)
        # The window manager passes clicks on late. Only a change of focus shows that one has
        # arrived, and will not move the cursor in the middle of the typing.
        if not widget.focus:
            self.click_at(widget.x + widget.width // 3, widget.middle[1])
            self.wait(name, lambda widget: widget.focus)
        self.screen.xdotool("key", "ctrl+a", "type", "--delay", 1, "--", text)
        self.wait_text(name, str(text))
        if then:
            self.screen.keys(then)

    def _xclip(self, *arguments, **options):
        command = ["xclip", "-selection", "clipboard", *arguments]
        return subprocess.Popen(command, env=os.environ | self.screen.environment, **options)

    def clipboard(self):
        reader = self._xclip("-out", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        return reader.communicate(timeout=60)[0]

    @contextmanager
    def on_clipboard(self, text):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with self._xclip("-in", "-quiet", stdin=subprocess.PIPE, text=True, **quiet) as owner:
            owner.stdin.write(text)
            owner.stdin.close()
            try:
                wait_for(lambda: self.clipboard() == text, "the clipboard")
                yield
            finally:
                owner.terminate()

    def copy(self, button="copy"):
        with self.on_clipboard("-"):
            self.click(button)
            return wait_for(lambda: (text := self.clipboard()) != "-" and text, "the copy")

    def pairs(self):
        """The recipe that Copy gives, as {key: value} and, under headers, {layer.key: value}."""
        found, layer = {}, ""
        for word in self.copy().split():
            if word.startswith("["):
                layer = word.strip("[]") + "."
            else:
                key, value = word.split("=")
                found[layer + key] = value
        return found

    def grab(self, widget):
        box = (widget.x, widget.y, widget.x + widget.width, widget.y + widget.height)
        shot = ImageGrab.grab(box, xdisplay=self.screen.environment["DISPLAY"])
        return np.asarray(shot.convert("RGB")).astype(int)

    def picture(self, width=None, height=None):
        """The finished preview as it is on the screen, or the middle of it."""
        self.wait_gone("busy")
        pixels = self.grab(self.wait("preview"))
        if width is None:
            return pixels
        top, left = (pixels.shape[0] - height) // 2, (pixels.shape[1] - width) // 2
        return pixels[top : top + height, left : left + width]

    def wait_picture(self, expected):
        """Wait for the middle of the preview to be exactly these pixels."""
        height, width = expected.shape[:2]
        wait_for(lambda: np.all(self.picture(width, height) == expected), "the picture", 30)

    @contextmanager
    def changing_picture(self):
        before = self.picture()
        yield
        wait_for(lambda: np.abs(self.picture() - before).mean() > 1, "another picture", 30)

    def ok(self):
        self.click("label/OK")
        self.gimp.receive()

    def run_as_pasted(self, script, width, height):
        """Run a line as the Script-Fu console would, with a new white image open."""
        self.gimp.new_image(width, height)
        self.run_script(script)

    def run_script(self, script):
        # In the console, errors are thrown. The harness takes them for itself.
        assert self.gimp.eval(f'(set! *error-hook* throw) (catch "failed" {script})') != "failed"

    def gimp_gradient(self, name):
        """The 256 colors that GIMP itself paints with one of its gradients."""
        gimp = self.gimp
        _, layer = gimp.new_image(256, 1)
        gradient = gimp.call("gimp-gradient-get-by-name", name) if GIMP_3 else name
        gimp.call("gimp-context-set-gradient", gradient)
        gimp.call("gimp-drawable-edit-gradient-fill", layer, 0, 0, 0, 1, 0, 0, 0.5, 0, 255.5, 0)
        return gimp.pixels(layer)[0].astype(int)

    def newest_image(self):
        """The name and pixels of each of its layers and channels."""
        gimp = self.gimp
        image = gimp.call("gimp-image-list")[1][0]
        items = [*gimp.layers(image), *gimp.call("gimp-image-get-channels", image)[1]]
        for item in list(items):
            if gimp.call("gimp-item-is-group", item):
                items.remove(item)
                items += gimp.call("gimp-item-get-children", item)[1]
        return [
            (gimp.call("gimp-item-get-name", item), gimp.pixels(item).tobytes()) for item in items
        ]
