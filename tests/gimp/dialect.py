"""Script-Fu's text, and GIMP 2.10's calls as GIMP 3 wants them, so that tests are written once."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

GIMP_3 = not shutil.which("gimp-console-2.10")


class Code(str):
    """An argument that is Script-Fu already."""


def to_scheme(value: object) -> str:
    if isinstance(value, Code):
        return value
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


RENAMED = {
    "gimp-drawable-height": "gimp-drawable-get-height",
    "gimp-drawable-offsets": "gimp-drawable-get-offsets",
    "gimp-drawable-width": "gimp-drawable-get-width",
    "gimp-image-base-type": "gimp-image-get-base-type",
    "gimp-image-get-active-drawable": "gimp-image-get-selected-drawables",
    "gimp-image-height": "gimp-image-get-height",
    "gimp-image-list": "gimp-get-images",
    "gimp-image-set-active-layer": "gimp-image-set-selected-layers",
    "gimp-image-set-filename": "gimp-image-set-file",
    "gimp-image-width": "gimp-image-get-width",
    "gimp-item-is-channel": "gimp-item-id-is-channel",
    "gimp-item-is-layer": "gimp-item-id-is-layer",
    "gimp-item-is-text-layer": "gimp-item-id-is-text-layer",
    "gimp-item-is-valid": "gimp-item-id-is-valid",
    "gimp-layer-group-new": "gimp-group-layer-new",
    "file-gif-save": "file-gif-export",
}


def vector(item: Any) -> Code:
    """Of a drawable, or a list of them."""
    items = item if isinstance(item, list) else [item]
    return Code(f"(vector {' '.join(map(to_scheme, items))})")


def fifth_second(*arguments: Any) -> list[Any]:
    return [arguments[0], arguments[4], *arguments[1:4], *arguments[5:]]


def renumber_fill(drawable: Any, fill: int) -> list[Any]:
    """GIMP 3 has put a middle gray before white."""
    return [drawable, fill + (fill >= 2)]


REARRANGED: dict[str, Callable[..., list[Any]]] = {
    "gimp-channel-new": lambda image, width, height, name, *rest: [
        image,
        name,
        width,
        height,
        *rest,
    ],
    "gimp-drawable-edit-fill": renumber_fill,
    "gimp-drawable-fill": renumber_fill,
    "gimp-edit-copy": lambda drawable: [vector(drawable)],
    "gimp-image-set-active-layer": lambda image, layer: [image, vector(layer)],
    "gimp-image-set-color-profile-from-file": lambda image, uri: [
        image,
        unquote(urlparse(uri).path),
    ],
    "gimp-layer-copy": lambda layer, _: [layer],
    "gimp-layer-group-new": lambda image: [image, "Group"],
    "gimp-layer-new": fifth_second,
    "gimp-xcf-load": lambda mode, path, _: [mode, path],
    "gimp-xcf-save": lambda mode, image, _, path, __: [mode, image, path],
}

# A plug-in's arguments go by name. A dash is one that GIMP 3 has dropped.
ON_IMAGE = "run-mode image drawables"
NAMED = {
    "file-gif-save": "run-mode image - file - interlace loop default-delay -",
    "file-png-load": "run-mode file -",
    "plug-in-tilenoise": f"{ON_IMAGE} recipe",
    "plug-in-tilenoise-basic": (
        f"{ON_IMAGE} type combine frequency octaves lacunarity gain offset invert seed"
    ),
    "plug-in-tilenoise-export": f"{ON_IMAGE} filename options",
    "plug-in-tilenoise-export-material": f"{ON_IMAGE} filename options",
    "plug-in-tilenoise-export-material-again": ON_IMAGE,
    "plug-in-tilenoise-material": f"{ON_IMAGE} recipe",
    "plug-in-tilenoise-slices": "run-mode width height depth bits recipe",
    "plug-in-tilenoise-split-atlas": f"{ON_IMAGE} columns rows",
    "plug-in-tilenoise-update": f"{ON_IMAGE} pairs",
}

# GIMP 2.10 gives a count before each of these lists.
COUNTED = {
    "gimp-image-get-channels",
    "gimp-image-get-layers",
    "gimp-image-list",
    "gimp-item-get-children",
    "gimp-item-get-parasite-list",
}


def arguments_for_gimp_3(procedure: str, arguments: list[Any]) -> list[Any]:
    if procedure in REARRANGED:
        return REARRANGED[procedure](*arguments)
    if procedure not in NAMED:
        return arguments
    named: list[Any] = []
    for name, value in zip(NAMED[procedure].split(), arguments, strict=True):
        if name != "-" and (name, value) != ("drawables", -1):
            named += [Code(f"#:{name}"), vector(value) if name == "drawables" else value]
    if procedure == "file-gif-save":
        named += [Code("#:as-animation"), 1]
    return named


def expression(procedure: str, *arguments: object) -> Code:
    """A call of GIMP 2.10's, in the words of the GIMP that is here."""
    given = list(arguments)
    if GIMP_3:
        given = arguments_for_gimp_3(procedure, given)
        procedure = RENAMED.get(procedure, procedure)
    return Code(f"({procedure} {' '.join(map(to_scheme, given))})")


def results_of(procedure: str, results: Any) -> Any:
    """The other way."""
    if GIMP_3 and procedure in COUNTED:
        return [len(results[0]), results[0]]
    if GIMP_3 and procedure == "gimp-image-get-active-drawable":
        return results[0][:1]
    return results
