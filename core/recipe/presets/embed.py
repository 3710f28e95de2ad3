#!/usr/bin/env python3
"""Writes the files of built-in/ and ready-layers/ as C, and a depfile that watches both folders.

Usage: embed.py OUT.c OUT.d

A file says all about itself in the comments that it starts with:

    # Title
    # One line on what it is. A ready-made layer's is its tooltip.
    # category: ground        a preset's place in the gallery, from the list in presets.c
    # order: 10               lower comes first; 50 if it is left out
    # since: 1.0              only for those of release 1.0, whose names the user cannot take
    # superseded-by: NAME     leaves it out of the gallery

Each dial's label is marked for translators too: "Brick size" for dial:brick-size.
"""

import json
import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
FIELD = re.compile(r"^# (category|order|since|superseded-by): *(\S+) *$", re.MULTILINE)
DIAL = re.compile(r"(?<!\S)dial:([a-z0-9-]+)=")


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def dial_labels(text: str) -> str:
    """For xgettext alone, which does not heed #if."""
    labels = (name.replace("-", " ").capitalize() for name in DIAL.findall(text))
    return f"#if 0\n{' '.join(f'N_({literal(label)})' for label in labels)}\n#endif\n"


def row(path: Path) -> tuple[int, str]:
    """The file's order, and its TnBuiltIn. #line shows translators where a title comes from."""
    text = path.read_text(encoding="utf-8")
    fields = dict(FIELD.findall(text))
    title, summary = (line.lstrip("# ") for line in text.splitlines()[:2])
    is_preset = path.parent.name == "built-in"
    if is_preset and "category" not in fields:
        sys.exit(f"{path}: a preset needs a line such as '# category: ground'")
    values = [
        literal(path.stem),
        f"N_({literal(title)})",
        "NULL" if is_preset else f"N_({literal(summary)})",
        literal(fields.get("category", "")),
        json.dumps(fields.get("since") == "1.0"),
        json.dumps("superseded-by" in fields),
        literal(text),
    ]
    place = literal(f"core/recipe/presets/{path.parent.name}/{path.name}")
    code = f"#line 1 {place}\n{{{', '.join(values)}}},\n{dial_labels(text)}"
    return int(fields.get("order", 50)), code


def main() -> None:
    output, depfile = map(Path, sys.argv[1:])
    code = '#include "core/recipe/presets/preset-files.h"\n\n#include <glib/gi18n-lib.h>\n\n'
    code += '#pragma GCC diagnostic ignored "-Woverlength-strings"\n'
    watched: list[Path] = []
    for folder, symbol in (HERE / "built-in", "presets"), (HERE / "ready-layers", "ready_layers"):
        paths = sorted(folder.glob("*.tilenoise"))
        rows = "".join(text for _, text in sorted(map(row, paths)))
        code += f"const TnBuiltIn tn_built_in_{symbol}[] = {{\n"
        code += f"{rows}{{0}}}};\n"
        watched += [folder, *paths]
    output.write_text(code, encoding="utf-8")
    names = (str(path).replace(" ", "\\ ") for path in watched)
    depfile.write_text(f"{output}: {' '.join(names)}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
