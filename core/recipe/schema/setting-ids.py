#!/usr/bin/env python3
"""Writes a header that names each row of table.c, so that the compiler checks every use of one.

Usage: setting-ids.py table.c OUT.h
"""

import re
import sys
from pathlib import Path

ROW = re.compile(r'^    \{"([a-z0-9-]+)", N_\(', re.MULTILINE)


def main() -> None:
    table, output = map(Path, sys.argv[1:])
    code = table.read_text(encoding="utf-8")
    keys = ROW.findall(code[code.index("static TnSetting table[") :])
    names = "".join(f"    TN_ROW_{key.upper().replace('-', '_')},\n" for key in keys)
    header = f"#pragma once\n\nenum {{\n{names}    TN_FIXED_ROWS,\n}};\n"
    # Most of the program includes it, so it is left alone when only a label has changed.
    if not output.exists() or output.read_text(encoding="utf-8") != header:
        output.write_text(header, encoding="utf-8")


if __name__ == "__main__":
    main()
