"""Reads the stored pixels of an XCF file as GIMP 2.10 saves it, with run-length coded tiles.

No export of GIMP's would do: they merge the layers, and convert what they think is color.
"""

import io
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

TILE = 64
PROPERTY_TATTOO = 20
# By the hundreds of GIMP's number for the precision.
DTYPES = {1: "u1", 2: "u2", 3: "u4", 5: "f2", 6: "f4", 7: "f8"}


class Xcf:
    def __init__(self, path: Path) -> None:
        self._file = io.BytesIO(path.read_bytes())
        tag = self._file.read(14)[9:13]
        version = 0 if tag == b"file" else int(tag[1:])
        self._pointer_format = ">Q" if version >= 11 else ">I"
        self._file.seek(12, io.SEEK_CUR)
        self._dtype = DTYPES[self._word() // 100] if version >= 4 else "u1"
        self._tattoo()

        self._hierarchies: dict[int, int] = {}
        layers, channels = self._pointers(), self._pointers()
        for layer in layers:
            self._add_drawable(layer, header_bytes=12)
            if mask := self._pointer():
                channels.append(mask)
        for channel in channels:
            self._add_drawable(channel, header_bytes=8)

    def _unpack(self, layout: str) -> int:
        return int(struct.unpack(layout, self._file.read(struct.calcsize(layout)))[0])

    def _word(self) -> int:
        return self._unpack(">I")

    def _pointer(self) -> int:
        return self._unpack(self._pointer_format)

    def _pointers(self) -> list[int]:
        return list(iter(self._pointer, 0))

    def _tattoo(self) -> int:
        """Read a list of properties, for the one that identifies a drawable."""
        tattoo = 0
        while True:
            kind = self._word()
            payload = self._file.read(self._word())
            if kind == 0:
                return tattoo
            if kind == PROPERTY_TATTOO:
                tattoo = int.from_bytes(payload, "big")

    def _add_drawable(self, start: int, header_bytes: int) -> None:
        self._file.seek(start + header_bytes)
        self._file.read(self._word())  # the name
        tattoo = self._tattoo()
        self._hierarchies[tattoo] = self._pointer()

    def _runs(self, size: int) -> bytearray:
        read = self._file.read
        data = bytearray()
        while len(data) < size:
            code = read(1)[0]
            count = self._unpack(">H") if code in (127, 128) else min(code + 1, 256 - code)
            data += read(count) if code >= 128 else read(1) * count
        return data

    def pixels(self, tattoo: int) -> NDArray[Any]:
        """Rows, columns and components."""
        self._file.seek(self._hierarchies[tattoo])
        width, height, depth = self._word(), self._word(), self._word()
        self._file.seek(self._pointer() + 8)
        tiles = iter(self._pointers())
        stored = np.empty((height, width, depth), np.uint8)
        for top in range(0, height, TILE):
            for left in range(0, width, TILE):
                tile = stored[top : top + TILE, left : left + TILE]
                self._file.seek(next(tiles))
                planes = np.frombuffer(self._runs(tile.size), np.uint8)
                tile[...] = planes.reshape(depth, *tile.shape[:2]).transpose(1, 2, 0)
        return stored.view(">" + self._dtype).astype(self._dtype)
